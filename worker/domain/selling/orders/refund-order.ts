import { eq } from "drizzle-orm";
import { auditWrite, type Shop } from "#domain/kernel";
import { type Change, defineCommand, runCommand } from "#domain/money/wallet";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { only } from "#values/assert";
import { mapOk, ok, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { noSuchOrder, orderNamed, orderNews, ordersWhere } from "./order";
import { refundTransfers } from "./reject-orders";
import { type ShownOrder, showOrder } from "./shown-order";
import { stepWrites } from "./steps";
import { orders } from "./tables";

/** Refunds a completed order that was not in fact delivered. Its status stays `completed`. */
export async function refundOrder(
  shop: Shop,
  admin: User,
  name: string,
  options: { reason?: string | undefined; idempotencyKey?: string | undefined },
): Promise<Result<ShownOrder>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const reason = parseReason(options.reason, { required: true });
  if (!reason.ok) return reason;
  const [order] = await ordersWhere(shop.db, orderNamed(name));
  if (!order) return noSuchOrder;
  const done = await runCommand(shop, refundOrderCommand, {
    userId: order.userId,
    actorId: admin.id,
    input: { reference: order.reference, reason: reason.value },
    idempotencyKey: options.idempotencyKey,
  });
  return mapOk(done, (after) => showOrder(admin, only(after.orders, "the refunded order")));
}

export const refundOrderCommand = defineCommand({
  kind: "refund_order",
  reads: (db, { reference }: { reference: string; reason: string }) => ({
    orders: ordersWhere(db, eq(orders.reference, reference)),
  }),
  decide(shop, { owner, actorId, input }, { orders: [order] }): Result<Change<{ reference: string }>> {
    const { reference, reason } = input;
    if (order?.userId !== owner.id) return noSuchOrder;
    if (order.isRefunded) return refuse("wrong_status", "This order has already been refunded.");
    if (order.status !== "completed") {
      return refuse("wrong_status", "This order is not completed. Reject it to return its price.");
    }
    if (order.holderKind === "batch") {
      const advice = `It may still be delivered, so refund it from batch ${order.holderId}.`;
      return refuse("may_still_deliver", `This order is in an open batch. ${advice}`);
    }
    const change = { reason, isRefunded: true };
    return ok({
      transfers: refundTransfers(order),
      writes: [
        ...stepWrites(shop, actorId, [{ order, kind: "refunded", change, note: reason }]),
        auditWrite(shop, actorId, `refunded order ${reference}: ${reason}`, owner.id),
      ],
      receipt: { reference },
    });
  },
  readBack: (db, { reference }: { reference: string }) => ({
    orders: ordersWhere(db, eq(orders.reference, reference)),
  }),
  news: (after) => orderNews.of(after.orders),
});
