import { useLoaderData, useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getRouteRanges } from "#domain/fulfilment/costs";
import {
  allowBackupAtLoss,
  checkBalance,
  getBalances,
  getDeliveryOverview,
  resumeSupplier,
  setBalanceWarning,
  setPaused,
  setRoute,
} from "#domain/fulfilment/delivery";
import { getPaceLimits, setPaceLimits } from "#domain/fulfilment/pace";
import { supplierLabel } from "#domain/fulfilment/suppliers";
import { formatCedis } from "#values/money";
import { networks } from "#values/networks";
import type { Result } from "#values/result";
import { UnsoldWarnings } from "../admin/products/unsold-warning";
import { LimitsDialog } from "../admin/suppliers/limits-dialog";
import { LossDialog } from "../admin/suppliers/loss-dialog";
import { RouteDialog } from "../admin/suppliers/route-dialog";
import { RouteList } from "../admin/suppliers/route-list";
import { SupplierCard } from "../admin/suppliers/supplier-card";
import { TroubleCard } from "../admin/suppliers/trouble-card";
import { WarningDialog } from "../admin/suppliers/warning-dialog";
import { StrayRefusal } from "../forms/stray-refusal";
import { valueOrErrorPage } from "../http/refusal.server";
import { type AdminPost, forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { ButtonLink } from "../ui/button";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Suppliers");
export const handle: LiveHandle = {
  live: ["ordersUpdated", "attentionUpdated", "suppliersUpdated", "productsUpdated"],
};

export const loader = forAdmins.loader(async ({ shop, admin }) => {
  const [overview, balances, limits, ranges] = await Promise.all([
    getDeliveryOverview(shop, admin),
    getBalances(shop, admin),
    getPaceLimits(shop, admin),
    getRouteRanges(shop, admin),
  ]);
  return {
    overview: valueOrErrorPage(overview),
    balances: valueOrErrorPage(balances),
    limits: valueOrErrorPage(limits),
    ranges: valueOrErrorPage(ranges),
  };
});

const network = z.enum(networks);
const supplier = z.string();
const backup = supplier.default("");
const schema = z.discriminatedUnion("deed", [
  z.object({
    deed: z.literal("route"),
    network,
    supplier,
    backup1: backup,
    backup2: backup,
    backup3: backup,
  }),
  z.object({ deed: z.literal("loss"), isAllowed: z.string().optional() }),
  z.object({ deed: z.enum(["pause", "resume"]), network }),
  z.object({ deed: z.literal("pace"), supplier, callsInFlight: z.string(), callsAMinute: z.string() }),
  z.object({ deed: z.literal("warn"), supplier, warnBelow: z.string() }),
  z.object({ deed: z.enum(["check", "retry"]), supplier }),
]);

export const action = forAdmins.action(schema, async (post) => {
  const [result, message] = await runAction(post);
  if (!result.ok) return post.refuse(result);
  return message ? post.finish("/admin/suppliers", message) : null;
});

/** Returns the result, and the message to show if it is a success. */
async function runAction({
  shop,
  admin,
  input,
}: AdminPost<typeof schema>): Promise<[Result<unknown>, string?]> {
  switch (input.deed) {
    case "route": {
      // "By hand" in the first place ends the route, whatever the backups still show.
      const route = input.supplier
        ? [input.supplier, input.backup1, input.backup2, input.backup3].filter(Boolean)
        : [];
      const labels = route.map((name) => supplierLabel(shop, name)).join(", then ");
      const destination = labels ? `go to ${labels}` : "wait for an admin";
      return [
        await setRoute(shop, admin, input.network, route),
        `${input.network} orders now ${destination}`,
      ];
    }
    case "loss": {
      const isAllowed = Boolean(input.isAllowed);
      const message = `A backup that costs more than the buyer paid is ${isAllowed ? "now used" : "passed over"}`;
      return [await allowBackupAtLoss(shop, admin, isAllowed), message];
    }
    case "pause":
    case "resume": {
      const isPaused = input.deed === "pause";
      const message = `Sending ${input.network} orders ${isPaused ? "is paused" : "has resumed"}`;
      return [await setPaused(shop, admin, input.network, isPaused), message];
    }
    case "warn": {
      const saved = await setBalanceWarning(shop, admin, input.supplier, input.warnBelow);
      const when = saved.ok && saved.value > 0 ? `warned below ${formatCedis(saved.value)}` : "not warned";
      return [saved, `Warning saved. For ${supplierLabel(shop, input.supplier)}, you are ${when}.`];
    }
    case "pace": {
      const { supplier, callsInFlight, callsAMinute } = input;
      const aMinute = callsAMinute.trim() ? `${callsAMinute.trim()} a minute` : "no limit a minute";
      return [
        await setPaceLimits(shop, admin, supplier, input),
        `Limits for ${supplierLabel(shop, supplier)} saved: ${callsInFlight.trim()} at once, and ${aMinute}`,
      ];
    }
    case "retry":
      return [
        await resumeSupplier(shop, admin, input.supplier),
        `Trying ${supplierLabel(shop, input.supplier)} again`,
      ];
    case "check":
      return [await checkBalance(shop, admin, input.supplier)];
  }
}

export default function Suppliers(): ReactElement {
  const { overview, balances, limits, ranges } = useLoaderData<typeof loader>();
  const { suppliers } = overview;
  return (
    <>
      <PageHeader
        title="Suppliers"
        description="Each order goes to the first supplier that can take it, and to you if none can."
      />
      {suppliers.map((one) => (
        <TroubleCard key={one.name} supplier={one} />
      ))}
      <UnsoldWarnings ranges={ranges} />
      <RouteList {...overview} />
      <div className="mt-6 mb-3 flex items-center justify-between gap-3">
        <h2 className="text-lg font-bold">Your accounts</h2>
        <ButtonLink to="/admin/supplier-report" variant="secondary" size="small">
          Report by day
        </ButtonLink>
      </div>
      <div className="grid grid-cols-1 items-start gap-4 sm:grid-cols-2">
        {suppliers.map((one) => (
          <SupplierCard
            key={one.name}
            supplier={one}
            balance={balances[one.name]}
            limits={limits[one.name]}
          />
        ))}
      </div>
      <OpenDialog />
      <StrayRefusal />
    </>
  );
}

/** The dialog that `?edit=` names, for the `network` or `supplier` in the address. */
function OpenDialog(): ReactElement | undefined {
  const { overview, balances, limits } = useLoaderData<typeof loader>();
  const [params] = useSearchParams();
  const edit = params.get("edit");
  if (edit === "loss") return <LossDialog isAllowed={overview.allowsBackupAtLoss} />;
  const route = overview.routes.find((one) => one.network === params.get("network"));
  if (edit === "route") return route && <RouteDialog route={route} suppliers={overview.suppliers} />;
  const chosen = overview.suppliers.find((one) => one.name === params.get("supplier"));
  if (!chosen) return undefined;
  const { name, label } = chosen;
  const [balance, own] = [balances[name], limits[name]];
  if (edit === "warning") return balance && <WarningDialog name={name} label={label} balance={balance} />;
  return edit === "limits" && own ? <LimitsDialog name={name} label={label} limits={own} /> : undefined;
}
