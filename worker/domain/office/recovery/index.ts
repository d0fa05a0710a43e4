// Making a restored database safe to run, and reconciling it with the money that was sent since its backup.

export { type Comparison, compareWithPaystack } from "./compare-with-paystack";
export type { Finding } from "./findings";
export { getReconciliation, type Reconciliation } from "./get-reconciliation";
export {
  addPayoutByHand,
  bookLostTransfer,
  type Charged,
  leaveOut,
  markPayoutPaid,
  markRefundSettled,
} from "./record-lost";
export { type Recovery, recover, resumeWork } from "./recover";
export { searchSupplier } from "./search-suppliers";
export { settleRestored } from "./settle-restored";
export { finishReconciling } from "./stop-money";
