import { and, eq } from "drizzle-orm";
import { cleanReference } from "#domain/kernel/crypto/random";
import { unindexed } from "#domain/kernel/database/indexed-search";
import { read } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { visibleTo } from "#domain/people/accounts/permissions";
import type { User } from "#domain/people/accounts/user";
import {
  type BuyerOrder,
  forBuyer,
  noSuchOrder,
  orderNamed,
  ordersWhere,
} from "#domain/selling/orders/order";
import { orders } from "#domain/selling/orders/tables";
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
