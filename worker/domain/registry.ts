// The one file that knows every feature. To add a wallet command, a subscriber, a job or a sweep, list it here.

import { tellBatchBuyers } from "#domain/fulfilment/batches/notify-buyers";
import { refundBatch, refundFailuresCommand } from "#domain/fulfilment/batches/refunds";
import { readDueBalance, sweepBalances } from "#domain/fulfilment/delivery/balances";
import { deliverLot, deliverWaiting, sweepDeliveries } from "#domain/fulfilment/delivery/dispatch";
import { followAttempt, lookUpOnce } from "#domain/fulfilment/delivery/follow-attempt";
import { deliverLotJob, deliverWaitingJob } from "#domain/fulfilment/delivery/jobs";
import { pruneReplies } from "#domain/fulfilment/delivery/prune-replies";
import { sendSlice } from "#domain/fulfilment/delivery/send";
import { on } from "#domain/kernel/events";
import { pruneKeys } from "#domain/kernel/idempotency/prune-keys";
import { incidentOpened, incidentsChanged } from "#domain/kernel/incidents/incident";
import type { JobHandler } from "#domain/kernel/outbox/job";
import { jobDied } from "#domain/kernel/outbox/run-jobs";
import { pruneWatches } from "#domain/kernel/outbox/watch";
import type { Registry } from "#domain/kernel/shop";
import { pruneDrafts } from "#domain/messaging/chat-orders/draft";
import {
  problemChatJob,
  refundedProblemChatWrites,
  reversalChatJob,
  topUpChatJob,
} from "#domain/messaging/chat-orders/jobs";
import { pruneTexts } from "#domain/messaging/chat-orders/pastes";
import { confirmDraftCommand } from "#domain/messaging/chat-orders/pay-draft";
import { purchaseSmsJob, reversalSmsJob, topUpSmsJob } from "#domain/messaging/messages/jobs";
import {
  completionSmsWrites,
  sendCompletionSms,
  sendPurchaseSms,
} from "#domain/messaging/messages/order-sms";
import { pruneSends } from "#domain/messaging/messages/prune";
import { sendResetEmail } from "#domain/messaging/messages/reset-email";
import { sendReversalSms } from "#domain/messaging/messages/reversal-sms";
import { sendTopUpSms } from "#domain/messaging/messages/top-up-sms";
import { pruneChats } from "#domain/messaging/telegram/chats";
import { setUpBot } from "#domain/messaging/telegram/identity";
import { unlinkWrites } from "#domain/messaging/telegram/links";
import { decideTopUpCommand } from "#domain/money/top-ups/decide-top-up";
import { declineManyCommand } from "#domain/money/top-ups/decline-many";
import {
  topUpApprovedByHand,
  topUpDecided,
  topUpRequested,
  topUpsChanged,
} from "#domain/money/top-ups/events";
import { creditPaymentCommand } from "#domain/money/top-ups/momo/credit";
import { bindApproval, bindApprovalJob } from "#domain/money/top-ups/momo/match";
import { momoReceived } from "#domain/money/top-ups/momo/receive";
import { takeBackCommand, topUpReversed } from "#domain/money/top-ups/momo/reversals/take-back";
import { momoCaughtUp, sweepMomo } from "#domain/money/top-ups/momo/sweep";
import { requestTopUpCommand } from "#domain/money/top-ups/request-top-up";
import { adjustCommand } from "#domain/money/wallet/adjust";
import type { WalletCommand } from "#domain/money/wallet/command";
import { runBooksCheck, sweepBooks } from "#domain/office/books/nightly-check";
import {
  alertHandlers,
  failureAlertJob,
  incidentAlertJob,
  lotAlertJob,
  momoAlertJob,
  problemAlertJob,
  pruneAlerts,
  topUpAlertJob,
} from "#domain/office/inbox/alerts/open-alerts";
import { refreshAlerts } from "#domain/office/inbox/alerts/redraw";
import {
  refreshLotAlerts,
  refreshMomoAlerts,
  refreshProblemAlert,
  refreshRefundedProblemAlerts,
  refreshTopUpAlerts,
} from "#domain/office/inbox/subscribers";
import { accessEnded } from "#domain/people/accounts/end-access";
import { pruneAccounts } from "#domain/people/accounts/prune";
import { creditMismatchCommand } from "#domain/selling/checkout/credit-mismatch";
import { reversePaymentCommand } from "#domain/selling/checkout/reverse-payment";
import { settlePaymentCommand } from "#domain/selling/checkout/settle-payment";
import {
  checkPayment,
  checkRefunds,
  confirmPayment,
  sweepPayments,
} from "#domain/selling/checkout/sweep-payments";
import { hoursChanged } from "#domain/selling/hours/edit-hours";
import { eraseOldAfaDetails } from "#domain/selling/orders/afa-details";
import { cancelOrderCommand } from "#domain/selling/orders/cancel-order";
import { lotPlaced } from "#domain/selling/orders/new-lot";
import { placeOrdersCommand } from "#domain/selling/orders/place-orders";
import { refundOrderCommand } from "#domain/selling/orders/refund-order";
import { rejectOrdersCommand } from "#domain/selling/orders/reject-orders";
import { ordersChanged } from "#domain/selling/orders/steps";
import { refundedProblemWrites } from "#domain/selling/problems/close-refunded";
import { problemAnswered, problemReported, problemsRefunded } from "#domain/selling/problems/events";

/** Everything that can happen to a wallet. */
const commands: WalletCommand[] = [
  adjustCommand,
  placeOrdersCommand,
  confirmDraftCommand,
  rejectOrdersCommand,
  cancelOrderCommand,
  refundOrderCommand,
  refundFailuresCommand,
  requestTopUpCommand,
  decideTopUpCommand,
  declineManyCommand,
  creditPaymentCommand,
  takeBackCommand,
  settlePaymentCommand,
  creditMismatchCommand,
  reversePaymentCommand,
];

/** What each event adds to its transaction: jobs, and the writes that a function gives. */
const subscriptions = [
  on(accessEnded, unlinkWrites),
  on(lotPlaced, deliverLotJob, purchaseSmsJob, lotAlertJob),
  on(ordersChanged, refundedProblemWrites, refreshLotAlerts, completionSmsWrites),
  on(hoursChanged, deliverWaitingJob),
  on(problemReported, problemAlertJob),
  on(problemAnswered, refreshProblemAlert, problemChatJob),
  on(problemsRefunded, refreshRefundedProblemAlerts, refundedProblemChatWrites),
  on(topUpRequested, topUpAlertJob),
  on(topUpsChanged, refreshTopUpAlerts),
  on(topUpDecided, topUpSmsJob, topUpChatJob),
  on(topUpApprovedByHand, bindApprovalJob),
  on(topUpReversed, reversalSmsJob, reversalChatJob),
  on(momoReceived, momoAlertJob),
  on(momoCaughtUp, refreshMomoAlerts),
  on(incidentOpened, incidentAlertJob),
  on(incidentsChanged, refreshAlerts),
  on(jobDied, failureAlertJob),
];

/** What is done every minute. Each is cheap when it has nothing to do, and safe to run twice at once. */
const sweeps = [
  pruneAccounts,
  pruneSends,
  sweepPayments,
  sweepMomo,
  eraseOldAfaDetails,
  sweepDeliveries,
  sweepBalances,
  sweepBooks,
  pruneChats,
  pruneAlerts,
  pruneDrafts,
  pruneTexts,
  pruneWatches,
  pruneKeys,
  pruneReplies,
  setUpBot,
];

export const registry: Registry = { commands, subscriptions, sweeps };

/** What runs each job. Those that write to a Telegram chat are listed in `bot/jobs.ts`. */
export const jobHandlers: JobHandler[] = [
  deliverLot,
  deliverWaiting,
  sendSlice,
  followAttempt,
  lookUpOnce,
  readDueBalance,
  refundBatch,
  tellBatchBuyers,
  checkPayment,
  confirmPayment,
  checkRefunds,
  bindApproval,
  sendPurchaseSms,
  sendCompletionSms,
  sendTopUpSms,
  sendReversalSms,
  sendResetEmail,
  runBooksCheck,
  ...alertHandlers,
];
