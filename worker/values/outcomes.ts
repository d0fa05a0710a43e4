import { isOpen, type OrderStatus, orderStatuses } from "./statuses";

/** An order as the person who waits for the bundle sees it. */
export const outcomes = ["delivered", "waiting", "failed"] as const;
export type Outcome = (typeof outcomes)[number];

export const outcomeLabels: Record<Outcome, string> = {
  delivered: "Delivered",
  waiting: "On the way",
  failed: "Not delivered",
};

export interface OrderState {
  status: OrderStatus;
  isRefunded: boolean;
  isRedelivering: boolean;
  isCancelled: boolean;
  isTaken: boolean;
}

export type ShownStatus = OrderStatus | "sending" | "cancelled";

/** What a list of orders can be filtered by. `refunded` is an order that was refunded after it was completed. */
export const statusChoices = [...orderStatuses, "cancelled", "refunded"] as const;
export type StatusChoice = (typeof statusChoices)[number];

/**
 * The status that a person reads. An order that its buyer cancelled is stored as `rejected`. One that has been
 * sent, or may have been, is stored as `pending` until its supplier confirms that it has it.
 */
export function shownStatus({
  status,
  isCancelled,
  isTaken,
}: Pick<OrderState, "status" | "isCancelled" | "isTaken">): ShownStatus {
  if (isCancelled) return "cancelled";
  return status === "pending" && isTaken ? "sending" : status;
}

/** A completed order that was refunded, or is being sent again, did not arrive. */
export function outcomeOf({ status, isRefunded, isRedelivering }: OrderState): Outcome {
  if (isOpen(status) || isRedelivering) return "waiting";
  return status === "completed" && !isRefunded ? "delivered" : "failed";
}

/** One order's outcome, for the person who waits for the bundle. */
export function describeOutcome(order: OrderState): string {
  return order.isCancelled ? "Cancelled" : outcomeLabels[outcomeOf(order)];
}

/** `87 of 100 delivered` */
export function describeProgress(delivered: number, size: number): string {
  return `${delivered.toLocaleString("en")} of ${size.toLocaleString("en")} delivered`;
}
