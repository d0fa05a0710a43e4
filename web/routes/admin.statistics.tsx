import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { getSummary, type Summary, type Tally } from "#domain/office/reports";
import { formatDay } from "#values/dates";
import { formatCedis, sumOf } from "#values/money";
import { plural } from "#values/text";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { BarChart } from "../ui/bar-chart";
import { Card } from "../ui/card";
import { type FigureRow, FigureTable } from "../ui/figure-table";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Summary");
export const handle: LiveHandle = { live: ["ordersUpdated", "userUpdated"] };

export const loader = forAdmins.loader(async ({ shop, admin }) =>
  valueOrErrorPage(await getSummary(shop, admin)),
);

export default function Statistics(): ReactElement {
  const summary = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader
        title="Summary"
        description="An order counts on the day it was placed. Sales leave out rejected, cancelled and refunded orders."
      />
      <div className="grid grid-cols-1 gap-3 md:grid-cols-2 md:gap-4">
        <Card title="Finance">
          <FigureTable label="Finance" headers={["Statistic", "Value"]} rows={financeRows(summary)} />
        </Card>
        <Card title="Orders">
          <FigureTable label="Orders" headers={["Statistic", "Count", "Value"]} rows={orderRows(summary)} />
        </Card>
        <DailySales days={summary.dailySales} />
      </div>
    </>
  );
}

function financeRows({ sales, ...summary }: Summary): FigureRow[] {
  const row = (label: string, pesewas: number, note: string): FigureRow => ({
    label,
    note,
    figures: [formatCedis(pesewas)],
  });
  const sold = (label: string, { count, valuePesewas }: Tally): FigureRow =>
    row(label, valuePesewas, plural(count, "order"));
  return [
    row("Total payments received", summary.paymentsReceivedPesewas, "By mobile money and card"),
    row("Adjustments", summary.adjustmentsPesewas, "Admins' credits less debits"),
    row("Payment fees", summary.cardFeesPesewas, "Before Paystack takes its own"),
    row("Losses", summary.lossesPesewas, "Reversals that wallets could not cover"),
    row("Total wallet funds", summary.walletFundsPesewas, "What users have not yet spent"),
    sold("Total sales", sales.total),
    sold("Sales today", sales.today),
    sold("Sales this week", sales.thisWeek),
    sold("Sales this month", sales.thisMonth),
    sold("Sales last month", sales.lastMonth),
  ];
}

function orderRows({ placed, byBucket }: Summary): FigureRow[] {
  const row = (label: string, { count, valuePesewas }: Tally, note = ""): FigureRow => ({
    label,
    note,
    figures: [count.toLocaleString("en"), formatCedis(valuePesewas)],
  });
  return [
    row("Total", placed.total),
    row("Pending", byBucket.pending),
    row("Processing", byBucket.processing),
    row("Completed", byBucket.completed),
    row("Rejected", byBucket.rejected, "Or cancelled by the buyer"),
    row("Refunded", byBucket.refunded, "After completion"),
    row("Today", placed.today),
    row("This week", placed.thisWeek, "From Sunday"),
    row("This month", placed.thisMonth),
    row("Last month", placed.lastMonth),
  ];
}

function DailySales({ days }: { days: Summary["dailySales"] }): ReactElement {
  const totalPesewas = sumOf(days, (day) => day.valuePesewas);
  const span = `the last ${days.length} days`;
  return (
    <Card title="Daily sales" className="md:col-span-2">
      <p className="-mt-3 text-sm text-muted">
        {totalPesewas === 0 ? `Nothing was sold in ${span}.` : `${formatCedis(totalPesewas)} in ${span}.`}
      </p>
      {totalPesewas > 0 && (
        <BarChart
          label={`Sales on each of ${span}`}
          bars={days.map(({ day, valuePesewas }) => ({ label: formatDay(day), value: valuePesewas }))}
          format={formatCedis}
          headers={{ label: "Day", value: "Sales" }}
        />
      )}
    </Card>
  );
}
