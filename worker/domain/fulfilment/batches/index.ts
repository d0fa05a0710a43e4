// Delivering by hand, many orders at a time.

export type { Batch, BatchItemState } from "./batch";
export { type Batchable, countBatchable, type WaitingOrders } from "./batchable";
export { completeBatch } from "./complete-batch";
export { type FailureMatches, matchFailures } from "./match-failures";
export { tellBatchBuyers } from "./notify-buyers";
export { listOrderBatches, type OrderBatch } from "./order-batches";
export { quoteRefund } from "./quote-refund";
export { refundBatch, refundBatchJob, refundFailuresCommand } from "./refunds";
export { releaseBatch } from "./release-batch";
export { remedies, remedyFailures } from "./remedy-failures";
export { takeBatch } from "./take-batch";
export { exportBatch, getBatch, listBatches, type ShownBatchItem } from "./view-batches";
