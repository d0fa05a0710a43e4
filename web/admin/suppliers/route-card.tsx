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

/** The fields for the first supplier and each backup, with their labels. */
const places = [
  ["supplier", "Delivered by"],
  ["backup1", "Backup"],
  ["backup2", "Second backup"],
  ["backup3", "Third backup"],
] as const;

export function RouteCard({ route, suppliers }: Props): ReactElement {
  const { network, isPaused, waiting, choices } = route;
  const labelOf = (name: string): string => suppliers.find((one) => one.name === name)?.label ?? name;
  const names = [...new Set([...choices, ...route.suppliers])];
  // There is always one empty place, while a supplier is left to fill it.
  const shown = places.slice(0, Math.max(1, Math.min(names.length, Math.max(route.suppliers.length, 1) + 1)));
  const [tone, state] = stateOf(route, suppliers);
  return (
    <Card title={network}>
      <p className="-mt-2 mb-4 flex flex-wrap items-center gap-2 text-sm text-muted">
        <Badge tone={tone}>{state}</Badge>
        {waiting === 0 ? "None waiting" : `${waiting} waiting`}
      </p>
      <ActionForm actionName="route" subject={{ network }} className="flex flex-col gap-3">
        {shown.map(([field, label], place) => (
          <Select
            key={`${field} ${route.suppliers}`}
            name={field}
            label={label}
            defaultValue={route.suppliers[place] ?? ""}
            options={names.map((name) => [name, labelOf(name)])}
          >
            <option value="">{place === 0 ? "By hand" : "None"}</option>
          </Select>
        ))}
        <SubmitButton aria-label={`Save ${network}`}>Save</SubmitButton>
      </ActionForm>
      {(route.suppliers.length > 0 || isPaused) && (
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

function stateOf(route: Route, suppliers: Props["suppliers"]): [Tone, string] {
  if (route.isPaused) return ["warning", "Paused"];
  const [first, inUse] = [route.suppliers[0], route.working[0]].map((name) =>
    suppliers.find((one) => one.name === name),
  );
  if (!first) return ["neutral", "By hand"];
  if (inUse) return inUse === first ? ["success", "Automatic"] : ["warning", `Going to ${inUse.label}`];
  if (!first.isConnected) return ["danger", "Supplier not connected"];
  return ["danger", first.isOutOfFunds ? "Supplier out of funds" : "Supplier down"];
}
