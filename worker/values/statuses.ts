export const orderStatuses = ["pending", "processing", "completed", "rejected"] as const;
export type OrderStatus = (typeof orderStatuses)[number];

/** Where an order may go from each status. Buttons, the domain and tests all read this. */
const orderMoves: Record<OrderStatus, readonly OrderStatus[]> = {
  pending: ["processing", "rejected"],
  processing: ["completed", "rejected"],
  completed: [],
  rejected: [],
};

export function canMove(from: OrderStatus, to: OrderStatus): boolean {
  return orderMoves[from].includes(to);
}

export function isOpen(status: OrderStatus): boolean {
  return orderMoves[status].length > 0;
}

export const topUpStatuses = ["pending", "approved", "declined"] as const;
export type TopUpStatus = (typeof topUpStatuses)[number];

/** Each pending top-up alerts the admins and waits for one, so a user may have only so many. */
export const maxPendingTopUps = 10;

export const productStatuses = ["available", "out of stock"] as const;
export type ProductStatus = (typeof productStatuses)[number];

/** `returned` was refunded to the payer before the shop gave anything for it, and `reversed` after. */
export const paymentStatuses = ["open", "paid", "mismatch", "returned", "reversed"] as const;
export type PaymentStatus = (typeof paymentStatuses)[number];
