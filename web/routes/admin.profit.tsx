import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { getProfit, type Profit, type ProfitFigures } from "#domain/office/reports";
import { formatDay } from "#values/dates";
import { formatCedis, groupedCedis, sumOf } from "#values/money";
import { plural } from "#values/text";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { loadForPeriod } from "../periods/period.server";
import { PeriodChoice } from "../periods/period-choice";
import { BarChart } from "../ui/bar-chart";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { type FigureRow, FigureTable } from "../ui/figure-table";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Profit");
export const handle: LiveHandle = { live: ["ordersUpdated"] };

export const loader = forAdmins.loader(async (visit) =>
  loadForPeriod(visit, (range) => getProfit(visit.shop, visit.admin, range)),
);

export default function ProfitPage(): ReactElement {
  const loaded = useLoaderData<typeof loader>();
  const { report } = loaded;
  return (
    <>
      <PageHeader
        title="Profit"
        description="Each order's price less its cost and any commission, on the day it was placed."
      >
        <ButtonLink
          to={`/admin/supplier-report?${new URLSearchParams({ ...report?.period })}`}
          variant="secondary"
          size="small"
        >
          Spend by supplier
        </ButtonLink>
      </PageHeader>
      <PeriodChoice {...loaded} />
      {report && report.refundedCharges.count > 0 && <RefundedCharges {...report} />}
      {report &&
        (report.total.count > 0 ? (
          <Figures {...report} />
        ) : (
          <Message tone="info">Nothing was sold in this period. Choose a longer one.</Message>
        ))}
      <p className="mt-4 text-sm text-muted">
        An order's cost is what its supplier charged, or else the cost that it was sold at. Rejected and
        refunded orders count for nothing, in price or in cost, so a refund lowers the day of its order. An
        order with no recorded cost counts its whole price as profit. An agent's row includes their store.
        Payment fees and losses are in the books.
      </p>
    </>
  );
}

function RefundedCharges({ total, refundedCharges: { count, costPesewas } }: Profit): ReactElement {
  return (
    <Message tone="warning" className="mb-3 md:mb-4">
      {`Suppliers charged ${formatCedis(costPesewas)} for ${plural(count, "order")} that you refunded. Unless they return it, the true profit is ${formatCedis(total.profitPesewas - costPesewas)}.`}
    </Message>
  );
}

function Figures({ total, byTime, byPackage, byAgent, otherBuyers }: Profit): ReactElement {
  const uncosted = sumOf(byPackage, (item) => item.uncosted);
  const buyers = byAgent.map((agent) => row(agent.username, agent));
  if (otherBuyers.count > 0) buyers.push(row("All other buyers", otherBuyers));
  return (
    <div className="grid grid-cols-1 items-start gap-3 md:grid-cols-2 md:gap-4">
      {uncosted > 0 && (
        <Message tone="warning" className="md:col-span-2">
          {`At least ${plural(uncosted, "order")} had no cost, so the true profit is lower. Set costs under Products.`}
        </Message>
      )}
      <Card className="md:col-span-2">
        <h2 className="text-sm text-muted">Profit in this period</h2>
        <p className="text-3xl font-bold tracking-tight">{formatCedis(total.profitPesewas)}</p>
        <p className="mt-1 text-sm text-muted">
          {`${plural(total.count, "order")} sold for ${formatCedis(total.salesPesewas)} and cost ${formatCedis(total.costPesewas)}.`}
          {total.commissionPesewas > 0 &&
            ` Stores earned ${formatCedis(total.commissionPesewas)} in commission.`}
        </p>
        {byTime.rows.length > 1 && (
          <BarChart
            label={`Profit by ${byTime.unit}`}
            bars={byTime.rows.map(({ time, profitPesewas }) => ({
              label: formatDay(time),
              value: profitPesewas,
            }))}
            format={formatCedis}
            headers={{ label: byTime.unit === "day" ? "Day" : "Month", value: "Profit" }}
          />
        )}
      </Card>
      <Card title="By package, in GH₵">
        <FigureTable
          label="Profit by package"
          headers={["Package", "Sales", "Profit"]}
          rows={byPackage.map((item) => row(item.name, item, item.uncosted))}
        />
      </Card>
      <Card title="By agent, in GH₵">
        <FigureTable label="Profit by agent" headers={["Agent", "Sales", "Profit"]} rows={buyers} />
      </Card>
    </div>
  );
}

/** The currency is in the card's title, since a phone has no room for it beside two amounts of six figures. */
function row(label: string, { count, salesPesewas, profitPesewas }: ProfitFigures, uncosted = 0): FigureRow {
  return {
    label,
    note: plural(count, "order") + (uncosted > 0 ? `, ${uncosted} with no cost` : ""),
    figures: [groupedCedis(salesPesewas), groupedCedis(profitPesewas)],
  };
}
