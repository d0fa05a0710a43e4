import { and, eq, gt, inArray } from "drizzle-orm";
import { invalid, ok, type Result } from "#values/result";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import type { Shop } from "../core/shop";
import { type BuyerOrder, forBuyer, ordersWhere } from "./order";
import { orderEvents, orders } from "./tables";

export interface Changes {
  /** As they now stand, the oldest change first. */
  orders: BuyerOrder[];
  cursor: string;
  hasMore: boolean;
}

/**
 * The buyer's orders that changed after the cursor, which is an event's id. D1 commits one batch at a
 * time and no event is deleted, so ids rise in the order of commits. Clocks promise no such thing.
 */
export async function listChanges(
  { db }: Shop,
  buyer: User,
  { cursor, size }: { cursor?: string | undefined; size: number },
): Promise<Result<Changes>> {
  if (cursor && !/^\d{1,15}$/.test(cursor)) {
    return invalid("cursor", "Send the cursor of the last answer, or none to start from the first order.");
  }
  const after = Number(cursor ?? 0);
  const isLatest = and(
    eq(orders.reference, orderEvents.orderReference),
    eq(orders.lastEventNumber, orderEvents.number),
  );
  const latest = db
    .select({ id: orderEvents.id, reference: orderEvents.orderReference })
    .from(orderEvents)
    .crossJoin(orders)
    .where(and(eq(orderEvents.userId, buyer.id), gt(orderEvents.id, after), isLatest))
    .orderBy(orderEvents.id)
    .limit(size + 1)
    .as("latest");
  const { events, changed } = await read(db, {
    events: db.select().from(latest).orderBy(latest.id),
    changed: ordersWhere(
      db,
      inArray(orders.reference, db.select({ reference: latest.reference }).from(latest)),
    ),
  });
  const page = events.slice(0, size);
  const byReference = new Map(changed.map((order) => [order.reference, forBuyer(order)]));
  return ok({
    orders: page.flatMap(({ reference }) => byReference.get(reference) ?? []),
    cursor: String(page.at(-1)?.id ?? after),
    hasMore: events.length > size,
  });
}
