// A guest's refund leaves the shop for good, so it waits for as long as a supplier may still deliver the bundle.
import { not, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { supplierLabel } from "#domain/fulfilment/suppliers";
import type { Shop, Write } from "#domain/kernel";
import { holdGuestRefundWrites, releaseGuestRefundWrites } from "#domain/selling/checkout";
import type { OrdersChange } from "#domain/selling/orders";
import { isGuests } from "#values/guests";
import { attempts } from "../tables";
import { type AttemptState, isOutstanding } from "./attempt";
import type { RecordedReport } from "./record-report";

const mayArrive =
  "A supplier may still deliver the bundle, so nothing is offered yet. If it fails there, the offer follows by itself.";

/** Holds the refunds of guests' orders that were just refunded with an attempt still open. */
export function holdUnsettledRefundWrites(shop: Shop, { steps }: OrdersChange): Write[] {
  const refunded = steps.flatMap(({ order, change }) =>
    isGuests(order) && change.isRefunded ? order.reference : [],
  );
  if (refunded.length === 0) return [];
  return holdGuestRefundWrites(shop, refunded, mayArrive, (order) =>
    hasAttempt(order, ["unknown", "accepted"]),
  );
}

/** Follows what a supplier says of a guest's order after its refund. */
export function reportedRefundWrites(shop: Shop, { attempt, order, state }: RecordedReport): Write[] {
  if (!isGuests(order) || !order.isRefunded || state === attempt.state) return [];
  if (state === "delivered") {
    const arrived = `${supplierLabel(shop, attempt.supplier)} says that it delivered the bundle after all, so nothing is offered.`;
    return holdGuestRefundWrites(shop, [order.reference], arrived);
  }
  if (isOutstanding({ state })) {
    // An attempt that was open already has held it, and an admin may have overruled that since.
    return isOutstanding(attempt) ? [] : holdGuestRefundWrites(shop, [order.reference], mayArrive);
  }
  // No supplier can say what became of an order in a batch, or of one that was open in a backup.
  if (order.holderKind === "batch" || order.holderKind === "restore") return [];
  return releaseGuestRefundWrites(shop, order.reference, (reference) =>
    not(hasAttempt(reference, ["unknown", "accepted", "delivered"])),
  );
}

/** The unary plus keeps SQLite on the index of an order's attempts. */
function hasAttempt(orderReference: SQLWrapper, states: AttemptState[]): SQL {
  return sql`exists (select 1 from ${attempts}
    where ${attempts.orderReference} = ${orderReference} and +${attempts.state} in ${states})`;
}
