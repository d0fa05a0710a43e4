import type { ReactElement } from "react";
import type { DeliveryOverview } from "#domain/fulfilment/delivery";
import { SubmitButton } from "../../forms/form";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { Badge } from "../../ui/status-badge";
import type { Tone } from "../../ui/tone";
import { ActionForm } from "./action-form";
import { SettingLink } from "./setting-link";

export type RouteProps = {
  route: DeliveryOverview["routes"][number];
  suppliers: DeliveryOverview["suppliers"];
};

/** Who delivers each network, and how that is going. */
export function RouteList({ routes, suppliers, allowsBackupAtLoss }: DeliveryOverview): ReactElement {
  return (
    <Card className="py-1">
      <ul aria-label="Routes" className="divide-y divide-line">
        {routes.map((route) => (
          <RouteRow key={route.network} route={route} suppliers={suppliers} />
        ))}
      </ul>
      <SettingLink to="?edit=loss" label="Use a backup at a loss" value={allowsBackupAtLoss ? "Yes" : "No"} />
    </Card>
  );
}

function RouteRow({ route, suppliers }: RouteProps): ReactElement {
  const { network, isPaused, waiting } = route;
  const [tone, state] = stateOf(route, suppliers);
  const toggle = isPaused ? "Resume" : "Pause";
  const labels = route.suppliers.map((name) => labelOf(suppliers, name)).join(", then ");
  return (
    <li className="grid grid-cols-[1fr_auto] items-center gap-x-2 gap-y-1 py-3">
      <div className="flex flex-wrap items-center gap-x-2 max-sm:col-span-2">
        <h2 className="font-semibold">{network}</h2>
        <Badge tone={tone}>{state}</Badge>
      </div>
      <div className="col-start-1 text-sm">
        {labels && <p>{labels}</p>}
        <p className="text-muted">{waiting === 0 ? "None waiting" : `${waiting} waiting`}</p>
      </div>
      <div className="flex gap-2 sm:col-start-2 sm:row-span-2 sm:row-start-1">
        {(route.suppliers.length > 0 || isPaused) && (
          <ActionForm actionName={isPaused ? "resume" : "pause"} subject={{ network }}>
            <SubmitButton variant="secondary" size="small" aria-label={`${toggle} sending ${network}`}>
              {toggle}
            </SubmitButton>
          </ActionForm>
        )}
        <ButtonLink
          to={`?${new URLSearchParams({ edit: "route", network })}`}
          preventScrollReset
          variant="soft"
          size="small"
          aria-label={`Change ${network}'s route`}
        >
          Change
        </ButtonLink>
      </div>
    </li>
  );
}

export function labelOf(suppliers: RouteProps["suppliers"], name: string): string {
  return suppliers.find((one) => one.name === name)?.label ?? name;
}

function stateOf(route: RouteProps["route"], suppliers: RouteProps["suppliers"]): [Tone, string] {
  if (route.isPaused) return ["warning", "Paused"];
  const [first, inUse] = [route.suppliers[0], route.working[0]].map((name) =>
    suppliers.find((one) => one.name === name),
  );
  if (!first) return ["neutral", "By hand"];
  if (inUse) return inUse === first ? ["success", "Automatic"] : ["warning", `Going to ${inUse.label}`];
  if (!first.isConnected) return ["danger", "Supplier not connected"];
  return ["danger", first.isOutOfFunds ? "Supplier out of funds" : "Supplier down"];
}
