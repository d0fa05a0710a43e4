import type { ReactElement } from "react";
import type { DeliveryOverview } from "#domain/fulfilment/delivery";
import { SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { Select } from "../../ui/field";
import { Badge } from "../../ui/status-badge";
import type { Tone } from "../../ui/tone";
import { ActionForm } from "./action-form";

type Route = DeliveryOverview["routes"][number];
type Props = { route: Route; suppliers: DeliveryOverview["suppliers"] };

export function RouteCard({ route, suppliers }: Props): ReactElement {
  const { network, supplier, isPaused, waiting, choices } = route;
  const names = [...new Set(supplier ? [...choices, supplier] : choices)];
  const [tone, state] = stateOf(route, suppliers);
  return (
    <Card title={network}>
      <p className="-mt-2 mb-4 flex flex-wrap items-center gap-2 text-sm text-muted">
        <Badge tone={tone}>{state}</Badge>
        {waiting === 0 ? "None waiting" : `${waiting} waiting`}
      </p>
      <ActionForm
        actionName="route"
        subject={{ network }}
        fields={["supplier"]}
        className="flex items-end gap-2"
      >
        <Select
          key={supplier}
          name="supplier"
          label="Delivered by"
          defaultValue={supplier ?? ""}
          options={names.map((name) => [name, suppliers.find((one) => one.name === name)?.label ?? name])}
          className="min-w-0 grow"
        >
          <option value="">By hand</option>
        </Select>
        <SubmitButton aria-label={`Save ${network}`}>Save</SubmitButton>
      </ActionForm>
      {(supplier || isPaused) && (
        <ActionForm
          actionName={isPaused ? "resume" : "pause"}
          subject={{ network }}
          className="mt-3 flex flex-col gap-2"
        >
          <SubmitButton variant="secondary">{isPaused ? "Resume sending" : "Pause sending"}</SubmitButton>
        </ActionForm>
      )}
    </Card>
  );
}

function stateOf({ supplier, isPaused }: Route, suppliers: Props["suppliers"]): [Tone, string] {
  if (isPaused) return ["warning", "Paused"];
  const chosen = suppliers.find(({ name }) => name === supplier);
  if (!chosen) return ["neutral", "By hand"];
  if (!chosen.isConnected) return ["danger", "Supplier not connected"];
  return chosen.isOutOfFunds ? ["danger", "Supplier out of funds"] : ["success", "Automatic"];
}
