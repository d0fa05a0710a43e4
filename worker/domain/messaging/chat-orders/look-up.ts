import { and, eq } from "drizzle-orm";
import { cleanReference, read, type Shop, unindexed } from "#domain/kernel";
import { type User, visibleTo } from "#domain/people/accounts";
import {
  type BuyerOrder,
  forBuyer,
  noSuchOrder,
  orderNamed,
  orders,
  ordersWhere,
} from "#domain/selling/orders";
import { ok, type Result } from "#values/result";

export interface ReferenceMatch {
  order: BuyerOrder;
  /** A list shares its first order's reference. If that was typed, these are all of the list's orders. */
  list: BuyerOrder[] | null;
}

/** Finds the order, and any list, with a typed reference. Someone else's order is not found. */
export async function lookUpReference(
  { db }: Shop,
  viewer: User,
  name: string,
): Promise<Result<ReferenceMatch>> {
  const visible = unindexed(visibleTo(viewer, orders.userId));
  const { named, listed } = await read(db, {
    named: ordersWhere(db, and(orderNamed(name), visible)),
    listed: ordersWhere(db, and(eq(orders.lot, cleanReference(name)), visible)),
  });
  if (!named[0]) return noSuchOrder;
  return ok({ order: forBuyer(named[0]), list: listed.length > 1 ? listed.map(forBuyer) : null });
}
