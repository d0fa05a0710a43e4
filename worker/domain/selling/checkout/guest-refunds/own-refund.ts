// A payment's history has every refund that Paystack reports, often with nothing that names it. The shop's own
// is therefore known by its amount, which is stored before Paystack is asked. That holds in whatever order the
// reply, the webhooks and the list arrive. Every other refund is an outside one, and is booked as a reversal.
import { isStillOwed } from "#values/guest-refunds";
import { isUnderWay, type Refund, refundedAmount, refundsOf } from "../gateway-reports";
import type { PaymentRecord } from "../history";
import type { GuestRefundRow } from "./guest-refund";

/** Paystack has been asked, and may pay at any moment. Nothing else may take this money. */
export function isWithPaystack(row: GuestRefundRow | undefined): boolean {
  return row?.state === "unknown" || row?.state === "pending" || row?.state === "needs_details";
}

/** What Paystack has reported of the refund that it was last asked for, if anything. */
export function ownRefundStatus(record: PaymentRecord): Refund["status"] | undefined {
  const row = record.guestRefund;
  if (!row || row.askedPesewas === 0) return undefined;
  const refunds = refundsOf(record);
  // Whichever refund carried the money, the guest has it.
  if (refundedAmount(refunds) - row.sentBeforePesewas >= row.askedPesewas) return "processed";
  const underWay = refunds.find((refund) => isUnderWay(refund) && refund.amount === row.askedPesewas);
  return (
    underWay?.status ?? (failuresOf(record, row.askedPesewas) > row.failuresBefore ? "failed" : undefined)
  );
}

export function failuresOf(record: PaymentRecord, pesewas: number): number {
  return refundsOf(record).filter(({ amount, status }) => amount === pesewas && status === "failed").length;
}

/** How much of what Paystack has sent back is the guest's refund, and so no reversal. */
export function ownRefundedAmount(record: PaymentRecord): number {
  const row = record.guestRefund;
  if (!row) return 0;
  const isPaidOut = isStillOwed(row.state) && ownRefundStatus(record) === "processed";
  if (!isPaidOut && !isWithPaystack(row) && row.state !== "paid") return 0;
  return Math.min(Math.max(refundedAmount(refundsOf(record)) - row.sentBeforePesewas, 0), row.askedPesewas);
}

/** What has gone back to the payer without the shop asking. */
export function outsideRefundedAmount(record: PaymentRecord): number {
  return refundedAmount(refundsOf(record)) - ownRefundedAmount(record);
}

/** The payment's refunds, without the shop's own while that is under way, and without its failed tries. */
export function outsideRefundsOf(record: PaymentRecord): Refund[] {
  const refunds = refundsOf(record);
  const row = record.guestRefund;
  const alike = refunds.filter(({ amount }) => amount === row?.askedPesewas);
  const underWay = row?.state === "paid" ? undefined : alike.find(isUnderWay);
  return refunds.filter((one) => one !== underWay && !(one.status === "failed" && alike.includes(one)));
}

/** Paystack calls a payment `reversing` for the shop's own refund too, so that alone then shows no other. */
export function isOutsideRefundUnderWay(record: PaymentRecord): boolean {
  const isUnexplained = record.payment.progress === "reversing" && !record.guestRefund?.askedPesewas;
  return isUnexplained || outsideRefundsOf(record).some(isUnderWay);
}
