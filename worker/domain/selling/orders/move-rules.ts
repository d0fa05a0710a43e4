import { holdWarning } from "#values/holders";
import { shownStatus } from "#values/outcomes";
import { type Refusal, refuse, type Skipped } from "#values/result";
import { canMove, isOpen, type OrderStatus } from "#values/statuses";
import { noSuchOrder, type Order } from "./order";

export interface Moved {
  moved: Order[];
  skipped: Skipped[];
}

/** Splits the orders asked for into those that may move and those that may not, with the reason. */
export function partitionMovable(
  references: readonly string[],
  found: readonly Order[],
  refusalFor: (order: Order) => Refusal | undefined,
): { movable: Order[]; skipped: Skipped[] } {
  const byReference = new Map(found.map((order) => [order.reference, order]));
  const movable: Order[] = [];
  const skipped: Skipped[] = [];
  for (const reference of references) {
    const order = byReference.get(reference);
    const refusal = order ? refusalFor(order) : noSuchOrder;
    if (refusal) skipped.push({ reference, refusal });
    else if (order) movable.push(order);
  }
  return { movable, skipped };
}

/** Returns a refusal if an admin may not move this order to that status. */
export function refuseMove(order: Order, to: OrderStatus, force: boolean): Refusal | undefined {
  if (to === "pending") return refuse("wrong_status", "An order never goes back to pending.");
  if (!canMove(order.status, to)) {
    const isTooEarly = isOpen(order.status) && to === "completed";
    return refuse(
      "wrong_status",
      isTooEarly
        ? "Process this order before completing it."
        : `This order is already ${shownStatus(order)}.`,
    );
  }
  const warning = holdWarning(order.holderKind);
  return warning && !force ? refuse("may_still_deliver", warning) : undefined;
}

/** `order K7Q2M9XA4B`, or `12 orders (…)` naming the first few, for the audit log. */
export function nameOrders(moved: readonly Order[]): string {
  const names = moved.slice(0, 5).map(({ reference }) => reference);
  if (moved.length === 1) return `order ${names[0]}`;
  return `${moved.length} orders (${names.join(", ")}${moved.length > names.length ? ", …" : ""})`;
}
