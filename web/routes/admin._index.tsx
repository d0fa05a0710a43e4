import { Link, useLoaderData, useOutletContext } from "@remix-run/react";
import type { ReactElement } from "react";
import { countBatchable } from "#domain/fulfilment/batches";
import { getStoppages, getToday, listSetupSteps, type WaitingWork } from "#domain/office/dashboard";
import { isAdmin } from "#domain/people/accounts";
import { BatchesCard } from "../admin/batches/waiting-list";
import { SetupList } from "../admin/dashboard/setup-list";
import { StoppageNotices } from "../admin/dashboard/stoppage-notices";
import { TodayCard } from "../admin/dashboard/today-card";
import { WaitingCards } from "../admin/dashboard/waiting-cards";
import { type Section, sectionsFor, waitingIn } from "../admin/layout/sections";
import { valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { PageHeader } from "../ui/page-header";
import { Badge } from "../ui/status-badge";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Admin Dashboard");
export const handle: LiveHandle = {
  live: ["noticeUpdated", "productsUpdated", "ordersUpdated", "batchesUpdated", "suppliersUpdated"],
};

export const loader = forStaff.loader(async ({ shop, admin }) => {
  const isStaff = !isAdmin(admin);
  const [today, stoppages, batchable, steps] = await Promise.all([
    getToday(shop, admin),
    getStoppages(shop, admin),
    countBatchable(shop, admin),
    isStaff ? null : listSetupSteps(shop, admin),
  ]);
  return {
    isStaff,
    stoppages: valueOrErrorPage(stoppages),
    batchable: valueOrErrorPage(batchable),
    takings: valueOrErrorPage(today).takings,
    steps: steps ? valueOrErrorPage(steps) : [],
  };
});

export default function Dashboard(): ReactElement {
  const { isStaff, stoppages, batchable, takings, steps } = useLoaderData<typeof loader>();
  const sections = sectionsFor(isStaff);
  const work = useOutletContext<WaitingWork>();
  return (
    <>
      <PageHeader title="Admin Dashboard" />
      <StoppageNotices {...stoppages} isStaff={isStaff} />
      <div className={`mb-4 grid gap-4 ${takings ? "lg:grid-cols-[2fr_1fr]" : ""}`}>
        <WaitingCards sections={sections} work={work} />
        {takings && <TodayCard takings={takings} />}
      </div>
      <BatchesCard {...batchable} />
      <SetupList steps={steps} />
      <div className="grid grid-cols-2 gap-3 md:grid-cols-3 md:gap-4 lg:grid-cols-4">
        {sections.map((section) => (
          <Tile key={section.to} section={section} waiting={waitingIn([section], work)} />
        ))}
      </div>
    </>
  );
}

/** A phone shows only the name: the counts are at the top of the page, and there are many tiles to scroll past. */
function Tile({ section, waiting }: { section: Section; waiting: string | null }): ReactElement {
  return (
    <Link
      to={section.to}
      className="flex items-center gap-x-2.5 rounded-2xl border border-line bg-surface p-3 shadow-card transition hover:border-accent sm:flex-col sm:items-start sm:p-4 md:p-5"
    >
      <span className="grid shrink-0 place-items-center rounded-xl text-accent sm:mb-3 sm:size-11 sm:bg-accent-soft">
        <section.icon size={22} />
      </span>
      <h2 className="flex min-h-10 items-center font-semibold max-sm:text-sm sm:min-h-0">{section.label}</h2>
      <p className="mt-0.5 mb-3 grow text-sm text-muted max-sm:hidden">{section.description}</p>
      {section.tasks && (
        <span className="flex max-sm:hidden">
          <Badge tone={waiting ? "warning" : "success"}>{waiting ? `${waiting} waiting` : "All done"}</Badge>
        </span>
      )}
    </Link>
  );
}
