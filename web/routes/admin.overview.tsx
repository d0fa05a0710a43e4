import { useLoaderData } from "@remix-run/react";
import { ChartLine } from "lucide-react";
import type { ReactElement } from "react";
import { getOverview, type Overview } from "#domain/office/overview";
import { comparisonNames } from "#values/comparisons";
import { BestAgents, QuietAgents } from "../admin/overview/agent-cards";
import { MeasureCard } from "../admin/overview/measure-card";
import { MEASURES } from "../admin/overview/measures";
import { MoreReports } from "../admin/overview/more-reports";
import { PeriodTabs } from "../admin/overview/period-tabs";
import { chosen } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Overview");

/** The page is not live, since a busy shop's every order would have it read a day of orders again. */
export const loader = forAdmins.loader(async ({ shop, admin, url }) =>
  valueOrErrorPage(await getOverview(shop, admin, chosen(url, "period", comparisonNames) ?? "week")),
);

export default function OverviewPage(): ReactElement {
  const overview = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Overview" description="How your business is doing." />
      {overview.firstOrderAt === null ? <NoOrders /> : <Charts overview={overview} />}
      <MoreReports {...overview.current} />
    </>
  );
}

function Charts({ overview }: { overview: Overview }): ReactElement {
  return (
    <>
      <PeriodTabs {...overview} />
      <div className="grid grid-cols-1 items-start gap-3 md:grid-cols-2 md:gap-4">
        {MEASURES.map((measure) => (
          <MeasureCard key={measure.title} measure={measure} overview={overview} />
        ))}
        <BestAgents agents={overview.bestAgents} />
        <QuietAgents {...overview.quiet} />
      </div>
    </>
  );
}

function NoOrders(): ReactElement {
  return (
    <EmptyState
      icon={ChartLine}
      title="Your first order starts the charts"
      action={<ButtonLink to="/admin">See what is left to set up</ButtonLink>}
    >
      Sales, profit, delivery time and failures will show here against the period before, with your best
      agents and any who go quiet.
    </EmptyState>
  );
}
