import { alertHandlers } from "../admin-chat/open-alerts";
import { refundBatchJob } from "../batches/refunds";
import { tellBatchBuyersJob } from "../batches/tell-buyers";
import { checkBooksJob } from "../books/nightly-check";
import { readBalanceJob } from "../delivery/balances";
import { deliverLot, deliverWaiting } from "../delivery/dispatch";
import { followAttempt, lookUpOnce } from "../delivery/follow-attempt";
import { sendSlice } from "../delivery/send";
import { messageHandlers } from "../messages/handlers";
import { bindApprovalJob } from "../momo/match";
import type { JobHandlers } from "../outbox/run-jobs";
import { checkPaymentJob, checkRefundsJob, confirmPaymentJob } from "../payments/sweep-payments";

/** What runs each kind of job. */
export const jobHandlers: JobHandlers = {
  deliver_lot: deliverLot,
  deliver_waiting: deliverWaiting,
  send_slice: sendSlice,
  follow_attempt: followAttempt,
  look_up_once: lookUpOnce,
  read_balance: readBalanceJob,
  refund_batch: refundBatchJob,
  tell_batch_buyers: tellBatchBuyersJob,

  ...messageHandlers,
  ...alertHandlers,
  check_books: checkBooksJob,
  bind_approval: bindApprovalJob,
  check_payment: checkPaymentJob,
  check_refunds: checkRefundsJob,
  confirm_payment: confirmPaymentJob,
};
