import { isOpen, type OrderStatus } from "./statuses";

/** An order as the person who waits for the bundle sees it. */
export const outcomes = ["delivered", "waiting", "failed"] as const;
export type Outcome = (typeof outcomes)[number];

export const outcomeLabels: Record<Outcome, string> = {
  delivered: "Delivered",
  waiting: "On the way",
  failed: "Not delivered",
};

export interface Standing {
  status: OrderStatus;
  isRefunded: boolean;
  isRedelivering: boolean;
}

/** A completed order that was refunded, or is being sent again, did not arrive. */
export function outcomeOf({ status, isRefunded, isRedelivering }: Standing): Outcome {
  if (isOpen(status) || isRedelivering) return "waiting";
  return status === "completed" && !isRefunded ? "delivered" : "failed";
}

/** `87 of 100 delivered` */
export function describeProgress(delivered: number, size: number): string {
  return `${delivered.toLocaleString("en")} of ${size.toLocaleString("en")} delivered`;
}
