import { disputeOf, isUnderWay } from "../gateway-reports";
import type { PaymentRecord } from "../history";
import { dueReversal, lacksAmount } from "../reversal";
import { outsideRefundsOf, ownRefundStatus } from "./own-refund";

/**
 * Why a guest must not be paid now, in words for an admin: Paystack has sent some of the same money back, or may.
 * A refund of the shop's own that lacks the payer's details is none, since it moves only if an admin gives them.
 */
export function obstacleOf(record: PaymentRecord): string | undefined {
  const own = ownRefundStatus(record);
  if (own === "processed") return "Paystack has already sent this refund.";
  if (dueReversal(record) || lacksAmount(record)) {
    return "Paystack has already sent some of this payment back. Book that as a reversal first.";
  }
  const isUnexplained = record.payment.progress === "reversing" && own === undefined;
  if (own === "pending" || isUnexplained || outsideRefundsOf(record).some(isUnderWay)) {
    return "Paystack is already sending some of this payment back. Wait until that has ended.";
  }
  return disputeOf(record)?.outcome === "open"
    ? "The payer has disputed this payment, and may get it back that way. Settle the dispute at Paystack first."
    : undefined;
}
