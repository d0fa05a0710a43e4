// Sending orders to suppliers, and finding out what became of each attempt.

export { lookUpNow, resolveUnknown, retryOrders, takeByHand } from "./actions";
export {
  type Attempt,
  type AttemptState,
  attemptsWhere,
  attemptWrites,
  isOutstanding,
  nextAttempt,
  type SupplierReport,
} from "./attempt";
export {
  type Balance,
  checkBalance,
  getBalances,
  readDueBalance,
  setBalanceWarning,
  sweepBalances,
} from "./balances";
export { type AttemptDetails, type DeliveryDetails, getDeliveryDetails } from "./delivery-details";
export { deliverLot, deliverWaiting, pickUpWaiting, sweepDeliveries } from "./dispatch";
export { followAttempt, lookUpOnce } from "./follow-attempt";
export { deliverLotJob, deliverWaitingJob, followAttemptJob } from "./jobs";
export { pruneReplies } from "./prune-replies";
export { type DeliveryOverview, getDeliveryOverview, resumeSupplier, setPaused, setRoute } from "./routing";
export { sendSlice } from "./send";
export {
  type BuyAnswer,
  connectedSuppliers,
  type LookUpAnswer,
  type Progress,
  type Supplier,
  type SupplierName,
  type SupplierNews,
  supplierLabel,
  supplierOf,
  supplierPort,
} from "./supplier";
export { takeSupplierWebhook } from "./take-webhook";
export { isByHand, isUnheld, supplierOfOrder } from "./waiting";
