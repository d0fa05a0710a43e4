import { redirect } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import type { TransferKind } from "#domain/money/wallet";
import { startBooksCheck } from "#domain/office/books";
import { type BooksLine, getPeriodBooks, type PeriodBooks } from "#domain/office/reports";
import { formatDay } from "#values/dates";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import { BooksCheck } from "../admin/reports/books-check";
import { loadForPeriod } from "../admin/reports/period.server";
import { PeriodChoice } from "../admin/reports/period-choice";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { Card } from "../ui/card";
import { ExportLinks } from "../ui/export-links";
import { type FigureRow, FigureTable } from "../ui/figure-table";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Books");
export const handle: LiveHandle = { live: ["userUpdated"] };

export const loader = forAdmins.loader(async (visit) =>
  loadForPeriod(visit, (range) => getPeriodBooks(visit.shop, visit.admin, range)),
);

const schema = z.object({ intent: z.literal("check") });

export const action = forAdmins.action(schema, async ({ shop, admin, url, refuse }) => {
  const started = await startBooksCheck(shop, admin);
  return started.ok ? redirect(`/admin/books${url.search}`, 303) : refuse(started);
});

/** In the order shown. */
const LABELS: Record<TransferKind, string> = {
  top_up: "Money in by mobile money",
  momo_reversal: "Mobile money reversed",
  card_payment: "Money in through Paystack",
  card_reversal: "Payments reversed",
  purchase: "Sales",
  refund: "Refunds",
  card_recovery: "Losses repaid from refunds",
  card_fee: "Payment fees",
  credit: "Adjustments: credits",
  debit: "Adjustments: debits",
  card_loss: "Losses",
  momo_loss: "Losses",
  guest_refund: "Guests refunded through Paystack",
  guest_refund_by_hand: "Guests refunded by hand",
  earnings_move: "Earnings moved to wallets",
  commission: "Commissions",
  commission_reversal: "Commissions taken back",
  payout_request: "Payouts asked for",
  payout_return: "Payouts returned",
  payout: "Paid by Paystack Transfer",
  payout_by_hand: "Paid by hand",
  payout_reversal: "Transfers reversed",
};
const ORDER = Object.keys(LABELS);

export default function Books(): ReactElement {
  const loaded = useLoaderData<typeof loader>();
  const { report } = loaded;
  return (
    <>
      <PageHeader title="Books" description="Money counts on the day that it moved." />
      <PeriodChoice {...loaded} />
      {report && (
        <div className="grid grid-cols-1 items-start gap-3 md:grid-cols-2 md:gap-4">
          <Card title="What users are owed" className="md:row-span-3">
            <FigureTable
              label="What users are owed"
              headers={["Entry", "Amount"]}
              rows={walletRows(report)}
            />
          </Card>
          <Card title="Outside the wallets">
            <FigureTable label="Outside the wallets" headers={["Entry", "Amount"]} rows={lossRows(report)} />
          </Card>
          <BooksCheck {...report} />
          <Card title="The ledger for this period">
            <div className="flex gap-2">
              <ExportLinks path="/admin/export/ledger" query={{ ...report.period }} />
            </div>
          </Card>
        </div>
      )}
    </>
  );
}

function walletRows({ period, openingPesewas, closingPesewas, lines }: PeriodBooks): FigureRow[] {
  const row = ({ kind, count, changePesewas }: BooksLine): FigureRow => ({
    label: LABELS[kind],
    note: count > 0 ? plural(count, "transfer") : "",
    figures: [`${changePesewas > 0 ? "+" : ""}${formatCedis(changePesewas)}`],
  });
  return [
    { label: "Opening", note: `Start of ${formatDay(period.from)}`, figures: [formatCedis(openingPesewas)] },
    ...lines
      .filter(({ kind }) => kind !== "card_loss" && kind !== "momo_loss")
      .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
      .map(row),
    { label: "Closing", note: `End of ${formatDay(period.to)}`, figures: [formatCedis(closingPesewas)] },
  ];
}

function lossRows({ lines }: PeriodBooks): FigureRow[] {
  const sum = (kind: TransferKind): number => lines.find((line) => line.kind === kind)?.amountPesewas ?? 0;
  return [
    {
      label: LABELS.card_loss,
      note: "Reversals that wallets could not cover, less what refunds repaid",
      figures: [formatCedis(sum("card_loss") + sum("momo_loss") - sum("card_recovery"))],
    },
  ];
}
