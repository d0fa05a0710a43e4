import { and, eq, type SQL } from "drizzle-orm";
import { batchOrders } from "../batches/tables";
import { type Read, read } from "../core/batch";
import { among } from "../core/rows";
import type { Database, Shop } from "../core/shop";
import type { BuyerOrder } from "../orders/order";
import { orders } from "../orders/tables";

/** A completed order keeps its status while a batch sends it again, so the status alone would say "delivered". */
export type ChatOrder = BuyerOrder & { isRedelivering: boolean };

type Named = { reference: string };

export async function withRedeliveries({ db }: Shop, found: readonly BuyerOrder[]): Promise<ChatOrder[]> {
  const completed = found.filter(({ status }) => status === "completed").map(({ reference }) => reference);
  if (completed.length === 0) return markRedeliveries(found, []);
  const { open } = await read(db, { open: redeliveriesWhere(db, among(orders.reference, completed)) });
  return markRedeliveries(found, open);
}

export function redeliveriesWhere(db: Database, where: SQL): Read<Named[]> {
  const inHoldingBatch = and(
    eq(batchOrders.batchReference, orders.holderId),
    eq(batchOrders.orderReference, orders.reference),
  );
  return db
    .select({ reference: orders.reference })
    .from(orders)
    .crossJoin(batchOrders)
    .where(and(where, inHoldingBatch, eq(batchOrders.wasCompleted, true)));
}

export function markRedeliveries(found: readonly BuyerOrder[], open: readonly Named[]): ChatOrder[] {
  const references = new Set(open.map(({ reference }) => reference));
  return found.map((order) => ({
    ...order,
    isRedelivering: !order.isRefunded && references.has(order.reference),
  }));
}
