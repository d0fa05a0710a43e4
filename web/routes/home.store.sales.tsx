import { Link, useLoaderData } from "@remix-run/react";
import { ChartColumn } from "lucide-react";
import type { ReactElement } from "react";
import { getOwnSales, type OwnSales } from "#domain/selling/sales";
import { formatDay } from "#values/dates";
import { readListQuery } from "../http/list-query.server";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { loadForPeriod } from "../periods/period.server";
import { PeriodChoice } from "../periods/period-choice";
import { BestCustomers, ProfitCard } from "../sales/sales-cards";
import { StoreSalesTable } from "../sales/store-sales-table";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { SHORT_PAGES } from "../ui/list-address";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Sales");
export const handle: LiveHandle = { live: ["ordersUpdated"] };

export const loader = forUsers.loader(async (visit) => {
  const { size, cursor } = readListQuery(visit.url, SHORT_PAGES);
  return loadForPeriod(visit, (range) => getOwnSales(visit.shop, visit.user, { ...range, size, cursor }));
});

export default function Sales(): ReactElement {
  const loaded = useLoaderData<typeof loader>();
  const { report } = loaded;
  return (
    <>
      <PageHeader title="Sales" description="What you sold in your store and from your wallet." />
      {report?.countedFrom === null ? (
        <EmptyState
          icon={ChartColumn}
          title="No sales yet"
          action={<ButtonLink to="/home/store">Go to your store</ButtonLink>}
        >
          Each bundle that you buy from now on counts here, and so does each sale in your store.
        </EmptyState>
      ) : report?.storeSales.previous ? (
        // A later page opens at its top, so the list stands there alone.
        <StoreSalesTable page={report.storeSales} />
      ) : (
        <>
          {report && <ProfitCard title="Profit today" figures={report.today} className="mb-4" />}
          <PeriodChoice {...loaded} />
          {report && <Report {...report} />}
        </>
      )}
      <p className="mt-4 text-sm text-muted">
        An order counts once it is paid for, and no longer if it is rejected or refunded.{" "}
        {report?.countedFrom &&
          `Your sales are counted from ${formatDay(report.countedFrom)}. Any earlier order has no selling price, and is left out.`}
      </p>
    </>
  );
}

function Report({ inPeriod, byTime, bestCustomers, storeSales }: OwnSales): ReactElement {
  return (
    <>
      <div className="grid grid-cols-1 items-start gap-3 md:grid-cols-2 md:gap-4">
        <ProfitCard title="Profit in this period" figures={inPeriod} byTime={byTime}>
          <p className="mt-2 text-sm text-muted">
            Wallet profit assumes that you sold each bundle at{" "}
            <Link to="/home/store/prices" className="link">
              your selling price
            </Link>{" "}
            when you bought it, or at the Customer price if you had set none. It is not paid to you by the
            shop.
          </p>
        </ProfitCard>
        <BestCustomers customers={bestCustomers} />
      </div>
      <StoreSalesTable page={storeSales} />
    </>
  );
}
