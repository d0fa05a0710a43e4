import { refundBatchJob } from "#domain/fulfilment/batches/refunds";
import { tellBatchBuyersJob } from "#domain/fulfilment/batches/tell-buyers";
import { readBalanceJob } from "#domain/fulfilment/delivery/balances";
import { deliverLot, deliverWaiting } from "#domain/fulfilment/delivery/dispatch";
import { followAttempt, lookUpOnce } from "#domain/fulfilment/delivery/follow-attempt";
import { sendSlice } from "#domain/fulfilment/delivery/send";
import type { JobHandlers } from "#domain/kernel/outbox/run-jobs";
import { messageHandlers } from "#domain/messaging/messages/handlers";
import { bindApprovalJob } from "#domain/money/momo/match";
import { checkBooksJob } from "#domain/office/books/nightly-check";
import { alertHandlers } from "#domain/office/inbox/alerts/open-alerts";
import { checkPaymentJob, checkRefundsJob, confirmPaymentJob } from "#domain/selling/checkout/sweep-payments";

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
