// Sending orders to suppliers, and finding out what became of each attempt.

export { lookUpNow, retryOrders, takeByHand } from "./actions";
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
export { describeOutages } from "./describe-outages";
export { describeReport } from "./describe-report";
export * from "./dispatch";
export * from "./dispatch-jobs";
export { type Finding, previewFindings, recordFinding, recordFindings } from "./findings";
export { canGiveBack, giveBack, listRoutedNetworks, previewGiveBack } from "./give-back";
export { followAttempt, lookUpOnce } from "./look-up";
export { applyMove, type DeliveryMovePreview, neverReports, previewDeliveryMove } from "./moves";
export { handOverUnroutable } from "./no-supplier";
export { supplierRecovered } from "./outages";
export { type DeliveryOverview, getDeliveryOverview } from "./overview";
export { probeSupplier } from "./probe";
export { type RecordedReport, reportRecorded } from "./record-report";
export { isOtherAccount } from "./resend-rules";
export * from "./restored-attempts";
export { type RouteState, type RouteStateRows, routeStateReads, routeStatesFrom } from "./route-states";
export { allowBackupAtLoss, listRoutes, resumeSupplier, routeChanged, setPaused, setRoute } from "./routing";
export { sendLot, sendLotJob, sendOrder } from "./send";
export { sentAtOfOrder } from "./sent-at";
export { type SupplierInLine, suppliersInLine } from "./suppliers-in-line";
export { takeSupplierWebhook } from "./take-webhook";
export { countCompletedByAdmin, promptMs } from "./totals/count-attempts";
export * from "./unknowns/incident";
export * from "./unknowns/list";
export { isByHand, isSendable, isUnheld, supplierOfOrder } from "./waiting";
