import type { ReactElement } from "react";
import type { PaceLimits } from "#domain/fulfilment/pace";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { SubmitButton } from "../../forms/form";
import { Field } from "../../ui/field";
import { Message } from "../../ui/message";
import { ActionForm } from "./action-form";

type Props = { name: SupplierName; limits: PaceLimits };

/** How fast the shop may call one supplier. */
export function PaceForm({ name, limits }: Props): ReactElement {
  const { callsInFlight, callsAMinute, taughtCallsAMinute: taught } = limits;
  return (
    <ActionForm
      actionName="pace"
      subject={{ supplier: name }}
      fields={["callsInFlight", "callsAMinute"]}
      resetOnSuccess
    >
      {taught !== null && taught < (callsAMinute ?? Infinity) && (
        <Message tone="info">
          It asked the shop to slow down, so it gets up to {taught} a minute. That rises by itself, or save
          the limits to start afresh.
        </Message>
      )}
      <div className="grid grid-cols-2 items-start gap-3">
        <Field
          name="callsInFlight"
          label="Calls at once"
          inputMode="numeric"
          autoComplete="off"
          required
          defaultValue={callsInFlight}
        />
        <Field
          name="callsAMinute"
          label="Calls a minute"
          inputMode="numeric"
          autoComplete="off"
          placeholder="No limit"
          defaultValue={callsAMinute ?? ""}
        />
      </div>
      <SubmitButton variant="secondary">Save limits</SubmitButton>
    </ActionForm>
  );
}
