import { useLoaderData, useOutletContext } from "@remix-run/react";
import type { ReactElement } from "react";
import { countBatchable } from "#domain/fulfilment/batches";
import { getConnectionNotices } from "#domain/office/connections";
import { getStoppages, getToday, listSetupSteps, type WaitingWork } from "#domain/office/dashboard";
import { isAdmin } from "#domain/people/accounts";
import { BatchesCard } from "../admin/batches/waiting-list";
import { ConnectionWarnings } from "../admin/connections/connection-warnings";
import { SetupList } from "../admin/dashboard/setup-list";
import { StoppageNotices } from "../admin/dashboard/stoppage-notices";
import { Tiles } from "../admin/dashboard/tiles";
import { TodayCard } from "../admin/dashboard/today-card";
import { WaitingCards } from "../admin/dashboard/waiting-cards";
import { accessOf } from "../admin/layout/access.server";
import { groupsFor, sectionsOf } from "../admin/layout/section";
import { GROUPS } from "../admin/layout/sections";
import { valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Admin Dashboard");
export const handle: LiveHandle = {
  live: ["noticeUpdated", "productsUpdated", "ordersUpdated", "batchesUpdated", "suppliersUpdated"],
};

export const loader = forStaff.loader(async ({ shop, admin }) => {
  const isStaff = !isAdmin(admin);
  const [today, stoppages, batchable, steps, connections] = await Promise.all([
    getToday(shop, admin),
    getStoppages(shop, admin),
    countBatchable(shop, admin),
    isStaff ? null : listSetupSteps(shop, admin),
    isStaff ? null : getConnectionNotices(shop, admin),
  ]);
  return {
    access: accessOf(admin),
    stoppages: valueOrErrorPage(stoppages),
    batchable: valueOrErrorPage(batchable),
    takings: valueOrErrorPage(today).takings,
    connections: connections && valueOrErrorPage(connections),
    steps: steps ? valueOrErrorPage(steps) : [],
  };
});

export default function Dashboard(): ReactElement {
  const { access, stoppages, batchable, takings, steps, connections } = useLoaderData<typeof loader>();
  const sections = sectionsOf(groupsFor(GROUPS, access));
  const work = useOutletContext<WaitingWork>();
  return (
    <>
      <PageHeader title="Admin Dashboard" />
      <StoppageNotices {...stoppages} isStaff={!access.isAdmin} />
      {connections && <ConnectionWarnings {...connections} />}
      <div className={`mb-4 grid gap-4 ${takings ? "lg:grid-cols-[2fr_1fr]" : ""}`}>
        <WaitingCards sections={sections} work={work} />
        {takings && <TodayCard takings={takings} />}
      </div>
      <BatchesCard {...batchable} />
      <SetupList steps={steps} />
      <Tiles sections={sections} work={work} />
    </>
  );
}
