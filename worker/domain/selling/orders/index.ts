// Placing orders, and every later change of their status.

export { notifyBuyers, soleBuyerId } from "./advance-orders";
export {
  type AfaDetails,
  afaLine,
  eraseOldAfaDetails,
  openAfaDetails,
  parseAfaDetails,
  revealAfaDetails,
} from "./afa";
export { cancelOrder, cancelOrderCommand } from "./cancel-order";
export { listChanges } from "./list-changes";
export { listOwnOrders, type OrderQuery, pageOfAllOrders } from "./list-orders";
export {
  getLot,
  getLotRows,
  getLotSummary,
  type LotRow,
  type LotSummary,
  type ShownLotRow,
  type WaitingOrder,
} from "./lot";
export { type Move, maxOrdersInMove, moveOrder, moveOrders } from "./move-orders";
export { type Moved, nameOrders, partitionMovable } from "./move-rules";
export { lotPlaced, newLot, ordersPlaced, type PlacedOrder } from "./new-lot";
export {
  type BuyerOrder,
  describeOrder,
  forBuyer,
  isCancelled,
  isTaken,
  isUntaken,
  noSuchOrder,
  type Order,
  orderNamed,
  orderNews,
  ordersWhere,
  payerOfOrder,
} from "./order";
export { checkoutContent, maxLotSize, placeOrders, placeOrdersCommand, priceChanged } from "./place-orders";
export { type MovePreview, previewLotMove, previewMove } from "./preview-move";
export { type OrderLine, type PricedLine, priceLine, pricePurchase } from "./price-lines";
export { type Quote, quoteOrder } from "./quote";
export { getOrderDetails, getReceipt, type Registration, type TimelineEntry, timelineWhere } from "./receipt";
export { getRecentReceivers } from "./recent-receivers";
export { refundOrder, refundOrderCommand } from "./refund-order";
export { refundTransfers, rejectOrdersCommand } from "./reject-orders";
export { type ShownMove, type ShownOrder, showMove, showOrder, showOrders } from "./shown-order";
export { cancelledReason, type StatusFilter, statusFilters } from "./status-filters";
export { beforeAndAfter, lotsOf, type OrdersChange, ordersChanged, type Step, stepWrites } from "./steps";
export { chargeOf, type OrderSupplier, soldAtCost } from "./supplier-columns";
export type { SupplierFilter } from "./supplier-filter";
export { orders } from "./tables";
export { isSold, promptMs } from "./totals";
