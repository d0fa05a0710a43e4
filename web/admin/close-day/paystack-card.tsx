import type { ReactElement } from "react";
import type { PaystackDay } from "#domain/office/day-close";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import { Card } from "../../ui/card";
import { FigureTable } from "../../ui/figure-table";
import { amountRow, tallyRows } from "./rows";

export function PaystackCard(day: PaystackDay): ReactElement {
  const { payments, payersFeesPesewas, beyondCreditPesewas, feesUnknown } = day;
  const payersFees =
    payersFeesPesewas > 0 ? `, with ${formatCedis(payersFeesPesewas)} of your card fees` : "";
  const rows = [
    amountRow("Payments", payments.valuePesewas, plural(payments.count, "payment") + payersFees),
    ...(beyondCreditPesewas
      ? [
          amountRow(
            "Charged, and not credited",
            beyondCreditPesewas,
            "An overpayment that has not gone back, or a fee that Paystack added",
          ),
        ]
      : []),
    amountRow(
      "Paystack's fees",
      -day.feesPesewas,
      feesUnknown > 0 ? `Not recorded for ${plural(feesUnknown, "payment")}` : "",
    ),
    ...tallyRows("Refunds to guests", day.guestRefunds, "refund", -1),
    ...tallyRows("Other refunds and chargebacks", day.reversals, "reversal", -1),
    ...tallyRows("Payouts to agents", day.payouts, "payout", -1),
    ...tallyRows("Payouts that came back", day.payoutsReturned, "payout"),
    amountRow("Net for the day", day.netPesewas),
  ];
  return (
    <Card title="Paystack">
      <FigureTable label="Paystack" headers={["Entry", "Amount"]} rows={rows} />
      <p className="mt-2 text-xs text-muted">
        Each counts on the day that the shop booked it. Settlements to your bank, and Paystack's fee for a
        payout, are only on its statement.
      </p>
    </Card>
  );
}
