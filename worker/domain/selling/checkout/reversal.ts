import { hasListedRefund, isUnderWay, refundedAmount, refundsOf } from "./gateway-reports";
import { isWithPaystack, outsideRefundedAmount, ownRefundedAmount } from "./guest-refunds/own-refund";
import type { PaymentRecord } from "./history";
import { bookedReversalsOf, netCreditOf, type Payment } from "./payment";

/** The oldest refund that the gateway has paid out and that is not in the ledger yet. */
export interface DueReversal {
  /** As the gateway reports it, in the smallest unit of the currency that was charged. */
  refundAmount: number;
  /** What to book. It is less than the refund if some of that was never credited, or is booked already. */
  pesewas: number;
  /** The part of `pesewas` that is the payment fee. */
  feePesewas: number;
}

/**
 * Compares what is booked with the running total of the refunds, oldest first. So the ledger never records
 * more than was refunded, however a refund was reported and whatever was booked before.
 */
export function dueReversal(record: PaymentRecord): DueReversal | undefined {
  const { payment } = record;
  // What the shop itself sent back to a guest is booked as their refund.
  let sent = -ownRefundedAmount(record);
  for (const { amount, status } of refundsOf(record)) {
    if (status !== "processed") continue;
    sent += amount;
    const pesewas = creditedPart(payment, sent) - bookedReversalsOf(payment);
    if (pesewas > 0) return { refundAmount: amount, pesewas, feePesewas: feePart(record, pesewas) };
  }
  return undefined;
}

/** All that is still to book as reversals, in pesewas. */
export function unbookedAmount(record: PaymentRecord): number {
  const { payment } = record;
  return Math.max(creditedPart(payment, outsideRefundedAmount(record)) - bookedReversalsOf(payment), 0);
}

/**
 * Whether an admin may enter the refunded total from the gateway's dashboard. That is allowed when the
 * gateway calls the payment reversed but has listed no refund, so more may have gone back than the shop knows
 * of.
 */
export function mayEnterTotal(record: PaymentRecord): boolean {
  const { payment } = record;
  if (isWithPaystack(record.guestRefund)) return false;
  const hasRest = bookedReversalsOf(payment) < payment.creditedPesewas;
  return payment.progress === "reversed" && hasRest && !hasListedRefund(record) && !dueReversal(record);
}

/** The gateway calls the payment reversed, as after a chargeback, and has given no amount at all. */
export function lacksAmount(record: PaymentRecord): boolean {
  const isUnexplained = refundsOf(record).every(({ status }) => status === "failed");
  return mayEnterTotal(record) && isUnexplained && bookedReversalsOf(record.payment) === 0;
}

/** How much of a refunded total comes out of the credit, in pesewas. What was never credited goes first. */
export function creditedPart(payment: Payment, sent: number): number {
  const { creditedPesewas, uncreditedAmount, chargedAmount, chargedCurrency } = payment;
  const beyond = Math.max(sent - uncreditedAmount, 0);
  // Another currency is converted at the rate at which an admin credited it.
  const rate = chargedCurrency === "GHS" ? 1 : creditedPesewas / ((chargedAmount ?? 0) - uncreditedAmount);
  return creditedPesewas === 0 ? 0 : Math.min(Math.round(beyond * rate), creditedPesewas);
}

/** How much of a reversal is the payment fee, which is the last part of a payment to be refunded. */
export function feePart(record: PaymentRecord, pesewas: number): number {
  const { payment } = record;
  const earlier = bookedReversalsOf(payment) + ownRefundedAmount(record);
  return Math.min(Math.max(earlier + pesewas - netCreditOf(payment), 0), pesewas, payment.keptFeePesewas);
}

/** What the gateway still holds of an uncredited payment, in the smallest unit of the currency that was charged. */
export function remainingAmount(record: PaymentRecord): number {
  const { chargedAmount, progress } = record.payment;
  const sent = refundedAmount(refundsOf(record));
  return progress === "reversed" && sent === 0 ? 0 : Math.max((chargedAmount ?? 0) - sent, 0);
}

/** Whether a refund is under way, in which case nothing may be credited yet. */
export function isRefundUnderWay(record: PaymentRecord): boolean {
  return record.payment.progress === "reversing" || refundsOf(record).some(isUnderWay);
}
