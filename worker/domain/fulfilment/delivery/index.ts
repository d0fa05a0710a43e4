// Sending orders to suppliers, and finding out what became of each attempt.

export {
  type Attempt,
  type AttemptState,
  attemptReference,
  attemptsWhere,
  attemptWrites,
  followAttemptJob,
  isOutstanding,
  lookUpOnceJob,
  pruneReplies,
  type SupplierReport,
} from "./attempts/attempt";
export { describeReport } from "./attempts/describe-report";
export { holdUnsettledRefundWrites, reportedRefundWrites } from "./attempts/guest-refunds";
export { followAttempt, lookUpOnce } from "./attempts/look-up";
export { orderSupplierOf } from "./attempts/order-supplier";
export { claimAttemptWrites, otherKeyAdviceWrites } from "./attempts/other-key";
export { type RecordedReport, reportRecorded } from "./attempts/record-report";
export { isUnderOtherKey } from "./attempts/resend-rules";
export * from "./attempts/restored-attempts";
export { sendLot, sendLotJob, sendOrder } from "./attempts/send";
export { sentAtOfOrder } from "./attempts/sent-at";
export { takeSupplierWebhook } from "./attempts/take-webhook";
export { lookUpNow, retryOrders, takeByHand } from "./handling/actions";
export { type AttemptDetails, type DeliveryDetails, getDeliveryDetails } from "./handling/delivery-details";
export { type Finding, previewFindings, recordFinding, recordFindings } from "./handling/findings";
export { canGiveBack, giveBack, listRoutedNetworks, previewGiveBack } from "./handling/give-back";
export { applyMove, type DeliveryMovePreview, neverReports, previewDeliveryMove } from "./handling/moves";
export {
  type Balance,
  checkBalance,
  getBalances,
  readDueBalance,
  setBalanceWarning,
  sweepBalances,
} from "./health/balances";
export { describeOutages } from "./health/describe-outages";
export { tryNewKey } from "./health/new-key";
export { probeSupplierJob, supplierRecovered } from "./health/outages";
export { probeSupplier } from "./health/probe";
export * from "./routes/dispatch";
export * from "./routes/dispatch-jobs";
export { handOverUnroutable } from "./routes/no-supplier";
export { type DeliveryOverview, getDeliveryOverview } from "./routes/overview";
export {
  type RouteState,
  type RouteStateRows,
  routeStateReads,
  routeStatesFrom,
} from "./routes/route-states";
export {
  allowBackupAtLoss,
  listRoutes,
  resumeSupplier,
  routeChanged,
  setPaused,
  setRoute,
  suppliersFor,
} from "./routes/routing";
export { type SupplierInLine, suppliersInLine } from "./routes/suppliers-in-line";
export { isByHand, isSendable, isUnheld, routeRules, supplierOfOrder } from "./routes/waiting";
export { countCompletedByAdmin } from "./totals/count-attempts";
export * from "./unknowns/incident";
export * from "./unknowns/list";
