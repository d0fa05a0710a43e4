import { useLoaderData, useOutletContext } from "@remix-run/react";
import type { ReactElement } from "react";
import { countBatchable } from "#domain/fulfilment/batches";
import { getConnectionNotices } from "#domain/office/connections";
import { getStoppages, getToday, type WaitingWork } from "#domain/office/dashboard";
import { getSetup } from "#domain/office/setup";
import { isAdmin } from "#domain/people/accounts";
import { BatchesCard } from "../admin/batches/waiting-list";
import { ConnectionWarnings } from "../admin/connections/connection-warnings";
import { runSetupAction, setupSchema } from "../admin/dashboard/setup-actions.server";
import { SetupList } from "../admin/dashboard/setup-list";
import { StoppageNotices } from "../admin/dashboard/stoppage-notices";
import { Tiles } from "../admin/dashboard/tiles";
import { TodayCard } from "../admin/dashboard/today-card";
import { WaitingCards } from "../admin/dashboard/waiting-cards";
import { accessOf } from "../admin/layout/access.server";
import { groupsFor, sectionsOf } from "../admin/layout/section";
import { GROUPS } from "../admin/layout/sections";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins, forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Admin Dashboard");
export const handle: LiveHandle = {
  live: ["noticeUpdated", "productsUpdated", "ordersUpdated", "batchesUpdated", "suppliersUpdated"],
};

export const loader = forStaff.loader(async ({ shop, admin }) => {
  const isStaff = !isAdmin(admin);
  const [today, stoppages, batchable, setup, connections] = await Promise.all([
    getToday(shop, admin),
    getStoppages(shop, admin),
    countBatchable(shop, admin),
    isStaff ? null : getSetup(shop, admin),
    isStaff ? null : getConnectionNotices(shop, admin),
  ]);
  return {
    access: accessOf(admin),
    stoppages: valueOrErrorPage(stoppages),
    batchable: valueOrErrorPage(batchable),
    takings: valueOrErrorPage(today).takings,
    connections: connections && valueOrErrorPage(connections),
    setup: setup && valueOrErrorPage(setup),
  };
});

export const action = forAdmins.action(setupSchema, runSetupAction);

export default function Dashboard(): ReactElement {
  const { access, stoppages, batchable, takings, setup, connections } = useLoaderData<typeof loader>();
  const sections = sectionsOf(groupsFor(GROUPS, access));
  const work = useOutletContext<WaitingWork>();
  return (
    <>
      <PageHeader title="Admin Dashboard" />
      <StoppageNotices {...stoppages} isStaff={!access.isAdmin} />
      {setup && <SetupList {...setup} />}
      {connections && <ConnectionWarnings {...connections} />}
      <div className={`mb-4 grid gap-4 ${takings ? "lg:grid-cols-[2fr_1fr]" : ""}`}>
        <WaitingCards sections={sections} work={work} />
        {takings && <TodayCard takings={takings} />}
      </div>
      <BatchesCard {...batchable} />
      <Tiles sections={sections} work={work} />
    </>
  );
}
