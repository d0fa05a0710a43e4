import { and, eq } from "drizzle-orm";
import { cleanReference, type Shop } from "#domain/kernel";
import { type Change, defineCommand, runCommand } from "#domain/money/wallet";
import { banned, type User } from "#domain/people/accounts";
import { only } from "#values/assert";
import { mapOk, ok, type Result, refuse } from "#values/result";
import { isOpen } from "#values/statuses";
import {
  type BuyerOrder,
  forBuyer,
  isUntaken,
  noSuchOrder,
  orderNamed,
  orderNews,
  ordersWhere,
} from "./order";
import { refundTransfers } from "./reject-orders";
import { cancelledReason } from "./status-filters";
import { stepWrites } from "./steps";
import { orders } from "./tables";

/** Rejects and refunds the buyer's own order, if nobody has taken it. */
export async function cancelOrder(
  shop: Shop,
  buyer: User,
  name: string,
  { idempotencyKey }: { idempotencyKey?: string | undefined } = {},
): Promise<Result<BuyerOrder>> {
  const done = await runCommand(shop, cancelOrderCommand, {
    userId: buyer.id,
    actorId: buyer.id,
    input: { name: cleanReference(name) },
    idempotencyKey,
  });
  return mapOk(done, (after) => forBuyer(only(after.orders, "the cancelled order")));
}

export const cancelOrderCommand = defineCommand({
  kind: "cancel_order",
  reads: (db, { name }: { name: string }, ownerId) => ({
    orders: ordersWhere(db, and(orderNamed(name), eq(orders.userId, ownerId))),
  }),
  decide(shop, { owner }, { orders: [order] }): Result<Change<{ reference: string }>> {
    if (owner.status === "Banned") return banned;
    if (!order) return noSuchOrder;
    if (!isUntaken(order)) {
      if (order.isCancelled) return refuse("wrong_status", "This order is already cancelled.");
      const state = isOpen(order.status) ? "being sent" : order.status;
      return refuse("wrong_status", `This order is already ${state}, so it cannot be cancelled.`);
    }
    const change = { status: "rejected", reason: cancelledReason, isRefunded: true } as const;
    return ok({
      transfers: refundTransfers(order),
      writes: stepWrites(shop, owner.id, [{ order, kind: "cancelled", change }]),
      receipt: { reference: order.reference },
    });
  },
  readBack: (db, { reference }: { reference: string }) => ({
    orders: ordersWhere(db, eq(orders.reference, reference)),
  }),
  news: (after) => orderNews.of(after.orders),
});
