import { and, eq } from "drizzle-orm";
import { isByHand } from "#domain/fulfilment/delivery";
import { auditWrite, insertRows, newReference, type Shop, type Write } from "#domain/kernel";
import { changeOnce } from "#domain/kernel/idempotency";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { nameOrders, type Order, orders, ordersWhere, type Step, stepWrites } from "#domain/selling/orders";
import { maxBatchSize } from "#values/batch-layouts";
import type { DataNetwork } from "#values/networks";
import { ok, type Result, refuse } from "#values/result";
import { oldestBatchable } from "./batchable";
import { notifyFirstBuyers, notifyOtherBuyersWrites } from "./notify-buyers";
import { batches, batchOrders } from "./tables";

export interface TakeBatchRequest {
  network: DataNetwork;
  /** Also takes the orders that are queued for a supplier. */
  withQueued?: boolean | undefined;
  idempotencyKey?: string | undefined;
}

/** Puts a network's oldest waiting orders in a new batch, which marks them processing and holds them. */
export async function takeBatch(
  shop: Shop,
  admin: User,
  { network, withQueued = false, idempotencyKey }: TakeBatchRequest,
): Promise<Result<{ reference: string; size: number }>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { db } = shop;
  const wanted = and(eq(orders.network, network), withQueued ? undefined : isByHand(shop));
  const content = ["take_batch", network, withQueued];
  const request = { actorId: admin.id, idempotencyKey, content };
  const taken = await changeOnce(shop, request, async () => {
    const found = await ordersWhere(db, oldestBatchable(wanted, maxBatchSize));
    if (found.length === 0)
      return refuse("wrong_status", `No ${network} orders are waiting. Someone may have just taken them.`);
    const { reference, writes } = newBatch(shop, admin, { network }, found);
    return ok({
      writes: [
        ...writes,
        ...notifyOtherBuyersWrites(shop, reference, found),
        auditWrite(shop, admin.id, `took ${nameOrders(found)} as batch ${reference}`),
      ],
      receipt: { reference, size: found.length },
    });
  });
  if (taken.ok) await notifyFirstBuyers(shop, taken.value.reference);
  return taken;
}

/** The writes for a new batch. They add each order's next event, so they fail if any order has changed. */
export function newBatch(
  shop: Shop,
  admin: User,
  kind: { network: DataNetwork; redeliveryOf?: string },
  taken: readonly Order[],
): { reference: string; writes: Write[] } {
  const reference = newReference(shop.random, 8);
  const holder = { holderKind: "batch", holderId: reference } as const;
  const note = `${kind.redeliveryOf ? `Failed in batch ${kind.redeliveryOf}. ` : ""}In batch ${reference}.`;
  const steps = taken.map(
    (order): Step =>
      order.status === "pending"
        ? { order, kind: "processing", change: { ...holder, status: "processing" } }
        : {
            order,
            kind: "handed_over",
            change: { ...holder, isRedelivering: order.status === "completed" },
            note,
          },
  );
  const batch = { ...kind, reference, size: taken.length, takenBy: admin.id, createdAt: shop.now() };
  const memberships = taken.map((order) => ({
    batchReference: reference,
    orderReference: order.reference,
  }));
  const writes = [...insertRows(batches, [batch]), ...insertRows(batchOrders, memberships)];
  return { reference, writes: [...writes, ...stepWrites(shop, admin.id, steps)] };
}
