// Paying agents' earnings out to mobile money.

export { approvePayout, cancelPayout, declinePayout } from "./decide-payout";
export * from "./events";
export { followPayout, receiveTransferWebhook } from "./follow-payout";
export { checkPayout, resendPayoutCode, submitPayoutCode } from "./handle-transfer";
export {
  awaitsAdmin,
  getPayoutTerms,
  listAllPayouts,
  listOwnPayouts,
  listWaitingPayouts,
  type PayoutTerms,
} from "./list-payouts";
export { lookUpPayee } from "./look-up-payee";
export { findObstacle, obstacleReads, ownPayout } from "./obstacles";
export { claimTransfersWrite } from "./other-key";
export {
  findPayout,
  noSuchPayout,
  type OwnPayout,
  type Payout,
  payoutByReference,
  payoutReferenceOf,
  payoutsWhere,
  transferReferenceOf,
} from "./payout";
export {
  canTransfer,
  type GatewayTransfer,
  type MobileMoneyAccount,
  type SendAnswer,
  type SentTransfer,
  type TransferGateway,
  type TransferRefusal,
  type TransferStatus,
  transferPort,
} from "./port";
export { alreadyPaidWrites, type LostPayout, lostPayoutWrites, reconcilePayout } from "./reconcile";
export {
  type PayoutDraft,
  previewPayout,
  requestPayout,
  requestPayoutCommand,
} from "./request-payout";
export { isOverdue, settlePayout } from "./settle-payout";
export { sweepPayouts } from "./sweep-payouts";
