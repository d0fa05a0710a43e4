import { useLoaderData } from "@remix-run/react";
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
import { LossRule } from "../admin/suppliers/loss-rule";
import { RouteCard } from "../admin/suppliers/route-card";
import { SupplierCard } from "../admin/suppliers/supplier-card";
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
    ...valueOrErrorPage(overview),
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
    case "pace":
      return [
        await setPaceLimits(shop, admin, input.supplier, input),
        `Limits for ${supplierLabel(shop, input.supplier)} saved`,
      ];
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
  const { routes, suppliers, balances, limits, ranges, allowsBackupAtLoss } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader
        title="Suppliers"
        description="Each order goes to the first supplier that can take it, and to you if none can. A change also applies to orders that are waiting."
      >
        <ButtonLink to="/admin/supplier-report" variant="secondary" size="small">
          Report by day
        </ButtonLink>
      </PageHeader>
      <UnsoldWarnings ranges={ranges} />
      <div className="grid grid-cols-1 items-start gap-4 sm:grid-cols-2 xl:grid-cols-4">
        {routes.map((route) => (
          <RouteCard key={route.network} route={route} suppliers={suppliers} />
        ))}
      </div>
      <LossRule isAllowed={allowsBackupAtLoss} />
      <h2 className="mt-8 mb-3 text-lg font-bold">Your accounts with suppliers</h2>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-3">
        {suppliers.map((one) => (
          <SupplierCard
            key={one.name}
            supplier={one}
            balance={balances[one.name]}
            limits={limits[one.name]}
          />
        ))}
      </div>
      <StrayRefusal />
    </>
  );
}
