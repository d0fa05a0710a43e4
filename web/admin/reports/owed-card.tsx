import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Movement, Owed, PeriodBooks } from "#domain/office/reports";
import { formatDay } from "#values/dates";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import { Card } from "../../ui/card";
import { type FigureRow, FigureTable } from "../../ui/figure-table";

/** Shown for users even at zero, so that their table keeps its shape. */
const USUAL_LABELS = {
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
};

/** In the order shown. */
const LABELS: Record<Movement["kind"], string> = {
  ...USUAL_LABELS,
  debit_debt: "Debits left owing",
  momo_debt: "Mobile-money reversals left owing",
  card_debt: "Paystack reversals left owing",
  debt_repayment: "Debts repaid from wallets",
  debt_write_off: "Debts written off",
  card_loss: "Losses",
  momo_loss: "Losses",
  guest_refund: "Guests refunded through Paystack",
  guest_refund_kept: "Refunds cancelled after delivery",
  guest_refund_by_hand: "Guests refunded by hand",
  earned: "Earned on store sales",
  released: "Hold ended",
  cancelled: "Taken back while pending",
  commission: "Commissions after their hold",
  commission_reversal: "Commissions taken back",
  reversal_waiting: "Taken back, and waiting to be booked",
  debt_incurred: "Became debt",
  debt_repaid: "Debt repaid from earnings",
  earnings_move: "Earnings moved to wallets",
  payout_request: "Payouts asked for",
  payout_return: "Payouts returned",
  payout: "Paid by Paystack Transfer",
  payout_by_hand: "Paid by hand",
  payout_reversal: "Transfers reversed",
};
const ORDER = Object.keys(LABELS);

type Props = {
  title: string;
  owed: Owed;
  period: PeriodBooks["period"];
  /** Users' wallets. Any other card shows only what moved, and is left out while it has nothing to show. */
  isMain?: boolean;
  /** The list behind the figure. */
  link?: { to: string; label: string };
};

export function OwedCard({ title, owed, period, isMain = false, link }: Props): ReactElement | null {
  const { openingPesewas, closingPesewas } = owed;
  const lines = owed.lines
    .filter(({ kind, changePesewas }) => changePesewas !== 0 || (isMain && kind in USUAL_LABELS))
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
  if (lines.length === 0 && openingPesewas === 0) return null;
  const rows = [
    { label: "Opening", note: `Start of ${formatDay(period.from)}`, figures: [formatCedis(openingPesewas)] },
    ...lines.map(toRow),
    { label: "Closing", note: `End of ${formatDay(period.to)}`, figures: [formatCedis(closingPesewas)] },
  ];
  return (
    <Card title={title} className={isMain ? "md:row-span-3" : undefined}>
      <FigureTable label={title} headers={["Entry", "Amount"]} rows={rows} />
      {link && (
        <Link to={link.to} className="link inline-flex min-h-11 items-center text-sm">
          {link.label}
        </Link>
      )}
    </Card>
  );
}

function toRow({ kind, count, changePesewas }: Movement): FigureRow {
  return {
    label: LABELS[kind],
    note: count ? plural(count, "transfer") : "",
    figures: [`${changePesewas > 0 ? "+" : ""}${formatCedis(changePesewas)}`],
  };
}
