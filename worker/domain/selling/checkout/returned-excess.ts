import { among, read, type Shop } from "#domain/kernel";
import { groupBy } from "#values/group-by";
import { sumOf } from "#values/money";
import { guestRefundsQuery } from "./guest-refunds/guest-refund";
import { outsideRefundedAmount } from "./guest-refunds/own-refund";
import { paymentEvents, payments } from "./tables";

/**
 * How much Paystack has sent back of what these payments in cedis were charged beyond their credit. That money
 * never entered the ledger, so only the payments' histories show it.
 */
export async function returnedExcess({ db }: Shop, references: readonly string[]): Promise<number> {
  if (references.length === 0) return 0;
  const named = db
    .select({ reference: payments.reference })
    .from(payments)
    .where(among(payments.reference, references));
  const rows = await read(db, {
    payments: db.select().from(payments).where(among(payments.reference, references)),
    history: db
      .select()
      .from(paymentEvents)
      .where(among(paymentEvents.paymentReference, references))
      .orderBy(paymentEvents.id),
    guestRefunds: guestRefundsQuery(db, named),
  });
  const histories = groupBy(rows.history, ({ paymentReference }) => paymentReference);
  return sumOf(rows.payments, (payment) => {
    const history = histories.get(payment.reference) ?? [];
    const guestRefund = rows.guestRefunds.find((row) => row.paymentReference === payment.reference);
    return Math.min(payment.uncreditedAmount, outsideRefundedAmount({ payment, history, guestRefund }));
  });
}
