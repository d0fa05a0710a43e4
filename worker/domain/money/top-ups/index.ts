// Requests to credit a wallet, and the mobile-money messages that prove them.

export * from "./decide-top-up";
export * from "./events";
export { listAllTopUps, listOwnTopUps } from "./list-top-ups";
export { resetChainWrites, startBalanceChain } from "./momo/balance-chain";
export { claimTopUp } from "./momo/claim";
export { type CodeStatus, getCodeStatus, reserveUnpaidCode } from "./momo/code-status";
export { creditPaymentCommand } from "./momo/credit";
export {
  type DeclinePreview,
  declineManyCommand,
  declineTopUps,
  maxDeclinedAtOnce,
  previewDecline,
} from "./momo/decline";
export { bindApproval, bindApprovalJob, matchWhere, requireManualCredit } from "./momo/match";
export { approvalWindowMs } from "./momo/match-facts";
export {
  hasNoOutcome,
  isPayment,
  messageColumns,
  messagesWhere,
  type Payment,
  type StoredMessage,
} from "./momo/message";
export { isIncomingPayment, ofTransaction } from "./momo/message-query";
export { getMomoOverview, type ListedMessage, type MomoOverview } from "./momo/overview";
export {
  type MomoAccount,
  type MomoMessage,
  type MomoPhone,
  momoAccounts,
  momoPort,
  type ReversalStage,
} from "./momo/port";
export { distrustReasons, reviewReasons } from "./momo/reasons";
export { type MessageStatus, momoReceived, receiveMomoWebhook } from "./momo/receive";
export { type ReversalDetails, readReversalDetails } from "./momo/reversals/details";
export { reversalIdOf } from "./momo/reversals/incident";
export { getReversalNews } from "./momo/reversals/news";
export {
  beingReversed,
  forbidsCredit,
  type ReversalHold,
  reversal,
  reversalsHolding,
  reversalsNaming,
  reversedOfTopUp,
} from "./momo/reversals/reversal";
export { previewSettlement, type ReversalChoice, settleReversal } from "./momo/reversals/settle";
export { takeBackCommand, topUpReversed } from "./momo/reversals/take-back";
export { bindMessage, confirmMessage, creditMessage, dismissMessage, unbindMessage } from "./momo/review";
export { setMomoLimits } from "./momo/settings";
export { describePayment, listMomoPayments, type MomoPayment } from "./momo/staff-view";
export { momoCaughtUp, sweepMomo } from "./momo/sweep";
export { approvalWarning, getTopUpTerms, type TopUpTerms } from "./momo/top-up-terms";
export { paymentKeyOf, topUpPaidBy } from "./payment-key";
export { pendingOf, tooManyPending } from "./pending";
export { requestTopUp, requestTopUpCommand } from "./request-top-up";
export {
  type Allowance,
  getAllowance,
  getStaffApprovals,
  maxApprovalsListed,
  refuseStaffDecision,
  type StaffApprovals,
  type StaffFacts,
  staffDayOf,
  staffFactsQuery,
} from "./staff-allowance";
export { topUps } from "./tables";
export {
  alreadyDecided,
  noSuchTopUp,
  showTopUp,
  type TopUp,
  topUpByReference,
  topUpNews,
  topUpsWhere,
} from "./top-up";
