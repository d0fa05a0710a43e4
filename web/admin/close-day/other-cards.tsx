import type { ReactElement } from "react";
import type { DayClose } from "#domain/office/day-close";
import { formatDay } from "#values/dates";
import { formatCedis, sumOf } from "#values/money";
import { Card } from "../../ui/card";
import { FigureTable } from "../../ui/figure-table";
import { tallyRows } from "./rows";

export function PayoutsCard({ paystack, byHand }: DayClose): ReactElement {
  const rows = [
    ...tallyRows("To agents, through Paystack", paystack.payouts, "payout"),
    ...tallyRows("Came back from Paystack", paystack.payoutsReturned, "payout", -1),
    ...tallyRows("To agents, by hand", byHand.payouts, "payout"),
    ...tallyRows("Refunds to guests, by hand", byHand.guestRefunds, "refund"),
  ];
  return (
    <Card title="Payouts">
      {rows.length > 0 ? (
        <FigureTable label="Payouts" headers={["Paid", "Amount"]} rows={rows} />
      ) : (
        <p className="-mt-2 text-sm text-muted">Nothing was paid out.</p>
      )}
    </Card>
  );
}

export function SmsCard({ day, sms: { kinds, costPesewas, countedFrom } }: DayClose): ReactElement {
  const all = {
    label: "All SMS",
    messages: sumOf(kinds, (kind) => kind.messages),
    parts: sumOf(kinds, (kind) => kind.parts),
  };
  const rows = (kinds.length > 1 ? [...kinds, all] : kinds).map(({ label, messages, parts }) => ({
    label,
    figures: [messages, parts].map((count) => count.toLocaleString("en")),
  }));
  const cost = costPesewas === null ? "" : ` At your price now, that is ${formatCedis(costPesewas)}.`;
  const isCounted = countedFrom !== null && countedFrom < day;
  return (
    <Card title="SMS sent">
      {kinds.length > 0 && <FigureTable label="SMS sent" headers={["Kind", "Sent", "Billed"]} rows={rows} />}
      <p className="text-sm text-muted">
        {kinds.length > 0
          ? `A long SMS is billed as several.${cost}`
          : isCounted
            ? "None was sent."
            : "None was counted."}
        {countedFrom && !isCounted && ` The shop's count starts on ${formatDay(countedFrom)}.`}
      </p>
    </Card>
  );
}

export function AdjustmentsCard({ credits, debits }: DayClose["adjustments"]): ReactElement | null {
  const rows = [...tallyRows("Credited", credits, "credit"), ...tallyRows("Debited", debits, "debit", -1)];
  if (rows.length === 0) return null;
  return (
    <Card title="Wallets changed by an admin">
      <FigureTable label="Wallets changed by an admin" headers={["Entry", "Amount"]} rows={rows} />
      <p className="mt-2 text-xs text-muted">No payment is tied to these, so they are not in Money in.</p>
    </Card>
  );
}
