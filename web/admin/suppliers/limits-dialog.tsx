import type { ReactElement } from "react";
import type { PaceLimits } from "#domain/fulfilment/pace";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { Field } from "../../ui/field";
import { Message } from "../../ui/message";
import { SettingDialog } from "./action-form";

type Props = { name: SupplierName; label: string; limits: PaceLimits };

/** How fast the shop may call one supplier. */
export function LimitsDialog({ name, label, limits }: Props): ReactElement {
  const slowedTo = slowedToOf(limits);
  return (
    <SettingDialog
      title={`Limits for ${label}`}
      actionName="pace"
      subject={{ supplier: name }}
      fields={["callsInFlight", "callsAMinute"]}
    >
      <p className="text-sm text-muted">
        Sending an order is one call, and so is looking it up. Lower these only if {label} asks you to.
      </p>
      {slowedTo !== null && (
        <Message tone="info">
          It asked the shop to slow down, so it gets up to {slowedTo} a minute. That rises by itself, or save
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
          defaultValue={limits.callsInFlight}
        />
        <Field
          name="callsAMinute"
          label="Calls a minute"
          inputMode="numeric"
          autoComplete="off"
          placeholder="No limit"
          defaultValue={limits.callsAMinute ?? ""}
        />
      </div>
    </SettingDialog>
  );
}

/** The limits in force, in a few words. */
export function describeLimits(limits: PaceLimits): string {
  const slowedTo = slowedToOf(limits);
  if (slowedTo !== null) return `Slowed to ${slowedTo} calls a minute`;
  const { callsInFlight, callsAMinute } = limits;
  return `${callsInFlight} at once${callsAMinute === null ? "" : `, ${callsAMinute} a minute`}`;
}

/** The allowance that the supplier has taught, if it is below the owner's. */
function slowedToOf({ callsAMinute, taughtCallsAMinute: taught }: PaceLimits): number | null {
  return taught !== null && taught < (callsAMinute ?? Infinity) ? taught : null;
}
