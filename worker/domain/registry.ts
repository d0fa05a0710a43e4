// The one file that knows every feature. To add a wallet command, a subscriber, a job or a sweep, list it here.

import * as batches from "#domain/fulfilment/batches";
import * as costs from "#domain/fulfilment/costs";
import * as delivery from "#domain/fulfilment/delivery";
import * as deliveryTimes from "#domain/fulfilment/delivery-times";
import * as numberCheck from "#domain/fulfilment/number-check";
import * as suppliers from "#domain/fulfilment/suppliers";
import { on, type Registry } from "#domain/kernel";
import { pruneKeys } from "#domain/kernel/idempotency";
import { incidentOpened, incidentsChanged } from "#domain/kernel/incidents";
import { type JobHandler, jobDied, pruneWatches } from "#domain/kernel/outbox";
import * as announcements from "#domain/messaging/announcements";
import * as chatOrders from "#domain/messaging/chat-orders";
import * as messages from "#domain/messaging/messages";
import * as notifications from "#domain/messaging/notifications";
import * as salesDigests from "#domain/messaging/sales-digests";
import * as telegram from "#domain/messaging/telegram";
import * as earnings from "#domain/money/earnings";
import * as payouts from "#domain/money/payouts";
import * as topUps from "#domain/money/top-ups";
import * as wallet from "#domain/money/wallet";
import * as books from "#domain/office/books";
import * as connections from "#domain/office/connections";
import * as inbox from "#domain/office/inbox";
import * as recovery from "#domain/office/recovery";
import * as userImport from "#domain/office/user-import";
import * as accounts from "#domain/people/accounts";
import * as catalog from "#domain/selling/catalog";
import * as checkout from "#domain/selling/checkout";
import * as commissions from "#domain/selling/commissions";
import * as guests from "#domain/selling/guests";
import * as hours from "#domain/selling/hours";
import * as orders from "#domain/selling/orders";
import * as problems from "#domain/selling/problems";
import * as sales from "#domain/selling/sales";
import * as stores from "#domain/selling/stores";

/** Everything that can happen to a wallet. */
const commands: wallet.WalletCommand[] = [
  wallet.adjustCommand,
  wallet.writeOffCommand,
  earnings.releaseCommissionsCommand,
  earnings.reverseCommissionCommand,
  earnings.moveToWalletCommand,
  orders.placeOrdersCommand,
  chatOrders.confirmDraftCommand,
  orders.rejectOrdersCommand,
  orders.cancelOrderCommand,
  orders.refundOrderCommand,
  batches.refundFailuresCommand,
  topUps.requestTopUpCommand,
  topUps.decideTopUpCommand,
  topUps.declineManyCommand,
  topUps.creditPaymentCommand,
  topUps.takeBackCommand,
  payouts.requestPayoutCommand,
  checkout.settlePaymentCommand,
  checkout.creditMismatchCommand,
  checkout.reversePaymentCommand,
  checkout.confirmGuestRefundCommand,
  checkout.correctGuestOrderCommand,
  checkout.settleGuestRefundCommand,
  checkout.adoptGuestRefundCommand,
  checkout.recordLostOutcomeCommand,
];

/** What each event adds to its transaction: jobs, and the writes that a function gives. */
const subscriptions = [
  on(accounts.accessEnded, telegram.unlinkWrites),
  on(orders.lotPlaced, delivery.deliverLotJob, messages.purchaseSmsJob, inbox.lotAlertJob),
  on(
    orders.ordersChanged,
    problems.refundedProblemWrites,
    delivery.countCompletedByAdmin,
    delivery.unknownOrderWrites,
    inbox.refreshLotAlerts,
    messages.completionSmsWrites,
    messages.guestRejectionSmsWrites,
  ),
  on(orders.ordersPlaced, sales.placedSalesWrites, salesDigests.untoldSaleWrites),
  on(orders.ordersChanged, sales.changedSalesWrites),
  on(orders.ordersPlaced, commissions.newCommissionWrites),
  on(orders.ordersChanged, commissions.changedCommissionWrites),
  on(delivery.reportRecorded, delivery.unknownReportWrites),
  // In this order, since the second holds what the first has added.
  on(orders.ordersChanged, checkout.refundedGuestWrites, delivery.holdUnsettledRefundWrites),
  on(delivery.reportRecorded, delivery.reportedRefundWrites),
  on(hours.hoursChanged, delivery.deliverWaitingJob),
  on(delivery.reportRecorded, costs.chargeWrites),
  on(delivery.routeChanged, suppliers.dueListWrites, costs.reviewChargesWrites),
  on(suppliers.packageListChanged, delivery.deliverWaitingJob, costs.reviewChargesWrites),
  on(catalog.productSaved, costs.reviewChargesWrites, stores.checkPricesWrites),
  on(accounts.roleSet, stores.checkPricesWrites),
  on(catalog.specialPricesSet, stores.checkPricesWrites),
  on(stores.costRosePastPrice, chatOrders.storePricesChatJob),
  on(problems.problemReported, inbox.problemAlertJob),
  on(problems.problemAnswered, inbox.refreshProblemAlert, chatOrders.problemChatJob),
  on(problems.problemsRefunded, inbox.refreshRefundedProblemAlerts, chatOrders.refundedProblemChatWrites),
  on(topUps.topUpRequested, inbox.topUpAlertJob),
  on(topUps.topUpsChanged, inbox.refreshTopUpAlerts),
  on(topUps.topUpDecided, messages.topUpSmsJob, chatOrders.topUpChatJob),
  on(topUps.topUpApprovedByHand, topUps.bindApprovalJob),
  on(topUps.topUpReversed, messages.reversalSmsJob, chatOrders.reversalChatJob),
  on(topUps.momoReceived, inbox.momoAlertJob),
  on(topUps.momoCaughtUp, inbox.refreshMomoAlerts),
  on(payouts.payoutRequested, inbox.payoutAlertJob),
  on(payouts.payoutChanged, inbox.refreshPayoutAlert),
  on(payouts.payoutEnded, chatOrders.payoutChatJob),
  on(earnings.commissionReversed, chatOrders.debtChatJob),
  on(delivery.supplierRecovered, inbox.recoveryAlertJob),
  on(orders.ordersChanged, notifications.returnedOrderWrites),
  on(problems.problemAnswered, notifications.problemAnswerWrites),
  on(topUps.topUpDecided, notifications.topUpDecisionWrites),
  on(topUps.topUpReversed, notifications.topUpReversalWrites),
  on(checkout.paymentCredited, notifications.paymentCreditWrites),
  on(checkout.paymentReversed, notifications.paymentReversalWrites),
  on(payouts.payoutEnded, notifications.payoutOutcomeWrites),
  on(wallet.walletAdjusted, notifications.adjustmentWrites),
  on(wallet.debtChanged, notifications.debtWrites),
  on(incidentOpened, inbox.incidentAlertJob),
  on(incidentsChanged, inbox.refreshAlerts),
  on(jobDied, inbox.failureAlertWrites),
];

/** What is done every minute. Each is cheap when it has nothing to do, and safe to run twice at once. */
const sweeps = [
  accounts.pruneAccounts,
  messages.pruneSends,
  notifications.pruneNotifications,
  announcements.pruneAnnouncements,
  checkout.sweepPayments,
  guests.sweepGuests,
  checkout.sweepGuestRefunds,
  topUps.sweepMomo,
  payouts.sweepPayouts,
  earnings.sweepCommissions,
  orders.eraseOldAfaDetails,
  delivery.sweepDeliveries,
  delivery.sweepUnknowns,
  delivery.handOverUnroutable,
  delivery.sweepBalances,
  deliveryTimes.sweepDeliveryTimes,
  suppliers.sweepPackageLists,
  books.sweepBooks,
  telegram.pruneChats,
  inbox.pruneAlerts,
  chatOrders.pruneDrafts,
  chatOrders.pruneTexts,
  userImport.pruneImports,
  pruneWatches,
  pruneKeys,
  delivery.pruneReplies,
  numberCheck.pruneNumberChecks,
  telegram.setUpBot,
  connections.sweepWebhooks,
];

export const registry: Registry = { commands, subscriptions, sweeps };

/** What runs each job. Those that write to a Telegram chat are listed in `bot/jobs.ts`. */
export const jobHandlers: JobHandler[] = [
  delivery.deliverLot,
  delivery.deliverWaiting,
  delivery.sendLot,
  delivery.sendSlice,
  delivery.followAttempt,
  delivery.lookUpOnce,
  delivery.probeSupplier,
  delivery.readDueBalance,
  suppliers.readDuePackages,
  costs.reviewCharges,
  stores.checkPrices,
  batches.refundBatch,
  batches.tellBatchBuyers,
  checkout.checkPayment,
  checkout.confirmPayment,
  checkout.checkRefunds,
  checkout.followGuestRefund,
  topUps.bindApproval,
  payouts.lookUpPayee,
  payouts.followPayout,
  earnings.releaseCommissions,
  earnings.reverseCommission,
  earnings.announceEarnings,
  messages.sendPurchaseSms,
  messages.sendCompletionSms,
  messages.sendTopUpSms,
  messages.sendReversalSms,
  messages.sendGuestLinkSms,
  messages.sendGuestRejectionSms,
  messages.sendResetEmail,
  announcements.sendAnnouncementBySms,
  messages.sendResetCodeSms,
  messages.sendWelcomeSms,
  books.runBooksCheck,
  userImport.runImport,
  recovery.searchSupplier,
  connections.takeUpConnection,
  connections.sendConnectionEmail,
  ...inbox.alertHandlers,
];
