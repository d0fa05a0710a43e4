// Paying through the payment gateway, with its refunds and disputes.

export { creditMismatch, reversePayment } from "./correct-payment";
export { creditMismatchCommand } from "./credit-mismatch";
export { type PaymentBooking, paymentCredited, paymentReversed } from "./events";
export { agreeFee, type ExpectedFee } from "./fee";
export { followOwnPayment } from "./follow-own-payment";
export { checkOwnPayment, receivePaymentWebhook, returnFromCheckout } from "./follow-payment";
export {
  type ChargeName,
  type DisputeReport,
  type ListedRefund,
  type PaymentEvent,
  type PaymentGateway,
  type PromptAnswer,
  paymentPort,
  type RefundRefusal,
  type RefundReport,
  takesCards,
  type VerifiedCharge,
  type VerifyAnswer,
} from "./gateway";
export { chooseRefund } from "./guest-refunds/choose";
export { chooseCorrection, correctGuestOrderCommand, type NumberCorrection } from "./guest-refunds/correct";
export { type GuestRefund, guestRefundsQuery, toGuestRefunds } from "./guest-refunds/guest-refund";
export { holdGuestRefundWrites, releaseGuestRefundWrites } from "./guest-refunds/hold";
export { refundedGuestWrites } from "./guest-refunds/owe";
export { confirmGuestRefundCommand } from "./guest-refunds/pay";
export { pollGuestRefunds } from "./guest-refunds/poll";
export {
  adoptGuestRefundCommand,
  reconcileRefunds,
  recordLostOutcome,
  recordLostOutcomeCommand,
  wakeGuestRefundWrites,
} from "./guest-refunds/reconcile";
export { markRestoredPaymentsWrite } from "./guest-refunds/restored";
export {
  type GuestRefundChoices,
  getOrderRefund,
  type ListedGuestRefund,
  listGuestRefunds,
  toListedRefund,
} from "./guest-refunds/review";
export { followGuestRefund } from "./guest-refunds/send";
export { settleGuestRefund, settleGuestRefundCommand } from "./guest-refunds/settle";
export { sweepGuestRefunds } from "./guest-refunds/sweep";
export { askAbout, claimPaymentWrites } from "./other-key";
export { findPurchase, getOrderPayment, getOwnPayment, listUnconfirmedPayments } from "./own-payments";
export { findPayment, type ShownPayment, toShown } from "./payment";
export { paymentOfOrder } from "./payment-of-order";
export {
  type OwnPrompt,
  promptForOrder,
  promptForTopUp,
  promptOwnAgain,
  submitOwnCode,
} from "./prompts/own-prompts";
export { type Payer, type PayerChoice, parsePayer } from "./prompts/payer";
export { pollPrompts } from "./prompts/poll-prompts";
export {
  chargedPromptOf,
  leadingPromptOf,
  type Prompt,
  type ShownPrompt,
  showPrompt,
} from "./prompts/prompt";
export { abandonedPurchases, pruneAbandonedWrite } from "./prompts/prune";
export {
  chargedPurchasesOf,
  isPurchaseCharged,
  orderOfPurchase,
  promptsOf,
  purchaseOfOrder,
  referencesOfPurchase,
} from "./prompts/queries";
export { type RetryRequest, retryPrompt } from "./prompts/retry-prompt";
export { sendPrompt } from "./prompts/send-prompt";
export { submitPromptCode } from "./prompts/submit-code";
export { returnedExcess } from "./returned-excess";
export { reversePaymentCommand } from "./reverse-payment";
export {
  dismissPayment,
  getPaymentDetails,
  type ListedPayment,
  listPayments,
  type PaymentDetails,
  verifyAgain,
} from "./review-payments";
export { settlePaymentCommand } from "./settle-payment";
export { checkOutOrder, checkOutTopUp, type OrderCheckout } from "./start-checkout";
export { checkPayment, checkRefunds, confirmPayment, sweepPayments } from "./sweep-payments";
export { type HistoryLine, listTopUpHistory } from "./top-up-history";
