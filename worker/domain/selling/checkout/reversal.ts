import { hasListedRefund, isUnderWay, refundsOf, sentBack } from "./gateway-reports";
import type { PaymentRecord } from "./history";
import { bookedOf, netCreditOf, type Payment } from "./payment";

/** The oldest refund that has gone back at the gateway and is not in the books. */
export interface DueReversal {
  /** As the gateway reports it, in the smallest unit of the currency that was charged. */
  refundAmount: number;
  /** What to book. It is less than the refund if some of that was never credited, or is booked already. */
  pesewas: number;
  /** The part of `pesewas` that is the payment fee. */
  feePesewas: number;
}

/**
 * Bookings are held against the running total of the refunds, oldest first. So the books never get
 * ahead of what went back, however a refund was reported and whatever was booked before.
 */
export function dueReversal(record: PaymentRecord): DueReversal | undefined {
  const { payment } = record;
  let sent = 0;
  for (const { amount, status } of refundsOf(record)) {
    if (status !== "processed") continue;
    sent += amount;
    const pesewas = creditedPart(payment, sent) - bookedOf(payment);
    if (pesewas > 0) return { refundAmount: amount, pesewas, feePesewas: feePart(payment, pesewas) };
  }
  return undefined;
}

/**
 * The gateway calls the payment reversed and has listed no refund, so more may have gone back than the
 * shop has heard of. An admin may then enter the total from the gateway's dashboard.
 */
export function mayEnterTotal(record: PaymentRecord): boolean {
  const { payment } = record;
  const hasRest = bookedOf(payment) < payment.creditedPesewas;
  return payment.progress === "reversed" && hasRest && !hasListedRefund(record) && !dueReversal(record);
}

/** The gateway calls the payment reversed, as after a chargeback, and has given no amount at all. */
export function lacksAmount(record: PaymentRecord): boolean {
  const isUnexplained = refundsOf(record).every(({ status }) => status === "failed");
  return mayEnterTotal(record) && isUnexplained && bookedOf(record.payment) === 0;
}

/** How much of the credit went back, in pesewas, once `sent` has. What was never credited goes first. */
export function creditedPart(payment: Payment, sent: number): number {
  const { creditedPesewas, uncreditedAmount, chargedAmount, chargedCurrency } = payment;
  const beyond = Math.max(sent - uncreditedAmount, 0);
  // Another currency is converted at the rate at which an admin credited it.
  const rate = chargedCurrency === "GHS" ? 1 : creditedPesewas / ((chargedAmount ?? 0) - uncreditedAmount);
  return creditedPesewas === 0 ? 0 : Math.min(Math.round(beyond * rate), creditedPesewas);
}

/** The fee is the last of a payment to go back. */
export function feePart(payment: Payment, pesewas: number): number {
  return Math.min(Math.max(bookedOf(payment) + pesewas - netCreditOf(payment), 0), pesewas);
}

/** What the gateway still holds of an uncredited payment, in the smallest unit of the currency that was charged. */
export function remainingAmount(record: PaymentRecord): number {
  const { chargedAmount, progress } = record.payment;
  const sent = sentBack(refundsOf(record));
  return progress === "reversed" && sent === 0 ? 0 : Math.max((chargedAmount ?? 0) - sent, 0);
}

/** Some of the money is on its way back to the payer, so none may be credited yet. */
export function isGoingBack(record: PaymentRecord): boolean {
  return record.payment.progress === "reversing" || refundsOf(record).some(isUnderWay);
}
