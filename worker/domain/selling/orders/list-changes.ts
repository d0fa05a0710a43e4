import { and, eq, gt } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import { type User, users } from "#domain/people/accounts";
import { invalid, ok, type Result } from "#values/result";
import { type BuyerOrder, forBuyer, orderColumns } from "./order";
import { afaRegistrations, orderEvents, orders } from "./tables";

export interface Changes {
  /** In their current state, oldest change first. */
  orders: BuyerOrder[];
  cursor: string;
  hasMore: boolean;
}

/**
 * The buyer's orders that changed after the cursor, which is an event's id. D1 commits one transaction at a
 * time and no event is deleted, so ids rise in commit order, which time stamps do not guarantee.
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
  const events = await db
    .select({ id: orderEvents.id, order: orderColumns })
    .from(orderEvents)
    .crossJoin(orders)
    .crossJoin(users)
    .leftJoin(afaRegistrations, eq(afaRegistrations.orderReference, orders.reference))
    .where(
      and(eq(orderEvents.userId, buyer.id), gt(orderEvents.id, after), isLatest, eq(users.id, orders.userId)),
    )
    .orderBy(orderEvents.id)
    .limit(size + 1);
  const page = events.slice(0, size);
  return ok({
    orders: page.map(({ order }) => forBuyer(order)),
    cursor: String(page.at(-1)?.id ?? after),
    hasMore: events.length > size,
  });
}
