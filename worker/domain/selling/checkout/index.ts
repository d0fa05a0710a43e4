// Paying through the payment gateway, with its refunds and disputes.

export { creditMismatch, reversePayment } from "./correct-payment";
export { creditMismatchCommand } from "./credit-mismatch";
export { checkOwnPayment, receivePaymentWebhook, returnFromCheckout } from "./follow-payment";
export {
  type DisputeReport,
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
export { type GuestRefund, guestRefundsQuery, toGuestRefunds } from "./guest-refunds/guest-refund";
export { findPurchase, getOrderPayment, getOwnPayment, listUnconfirmedPayments } from "./own-payments";
export { findPayment, type ShownPayment, toShown } from "./payment";
export { paymentOfOrder } from "./payment-of-order";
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
