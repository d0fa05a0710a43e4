import { and, eq } from "drizzle-orm";
import { ok, type Result } from "#values/result";
import { visibleTo } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import { unindexed } from "../core/indexed-search";
import { cleanReference } from "../core/random";
import type { Shop } from "../core/shop";
import { type BuyerOrder, forBuyer, noSuchOrder, orderNamed, ordersWhere } from "../orders/order";
import { orders } from "../orders/tables";

export interface LookedUp {
  order: BuyerOrder;
  /** A list has the reference of its first order. When that was typed, here are all of its orders. */
  list: BuyerOrder[] | null;
}

/** What a typed reference names. Someone else's order is not found. */
export async function lookUpReference({ db }: Shop, viewer: User, name: string): Promise<Result<LookedUp>> {
  const visible = unindexed(visibleTo(viewer, orders.userId));
  const { named, listed } = await read(db, {
    named: ordersWhere(db, and(orderNamed(name), visible)),
    listed: ordersWhere(db, and(eq(orders.lot, cleanReference(name)), visible)),
  });
  if (!named[0]) return noSuchOrder;
  return ok({ order: forBuyer(named[0]), list: listed.length > 1 ? listed.map(forBuyer) : null });
}
