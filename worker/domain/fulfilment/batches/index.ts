// Delivering by hand, many orders at a time.

export type { Batch, BatchItemState } from "./batch";
export { type Batchable, countBatchable, type WaitingOrders } from "./batchable";
export { completeBatch, releaseBatch } from "./close-batch";
export { type FailureMatches, matchFailures } from "./match-failures";
export { tellBatchBuyers } from "./notify-buyers";
export { refundBatch, refundBatchJob, refundFailuresCommand } from "./refunds";
export { failureRemedies, quoteRefund, remedyFailures } from "./remedy-failures";
export { takeBatch } from "./take-batch";
export {
  exportBatch,
  getBatch,
  listBatches,
  listOrderBatches,
  type OrderBatch,
  type ShownBatchItem,
} from "./view-batches";
