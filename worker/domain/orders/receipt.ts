import { and, eq, ne } from "drizzle-orm";
import { ok, type Result } from "#values/result";
import { visibleTo } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import type { Shop } from "../core/shop";
import { type BuyerOrder, forBuyer, noSuchOrder, orderNamed, ordersWhere } from "./order";
import { orderEvents, orders } from "./tables";

export type TimelineEntry = Pick<
  typeof orderEvents.$inferSelect,
  "number" | "kind" | "status" | "note" | "createdAt"
>;

export interface Receipt {
  order: BuyerOrder;
  /** Oldest first. Who holds the order is the shop's own business, so handovers are left out. */
  timeline: TimelineEntry[];
}

/** Someone else's order is not found, so that a guess does not learn that it exists. */
export async function getReceipt(shop: Shop, viewer: User, name: string): Promise<Result<Receipt>> {
  const { db } = shop;
  const where = and(orderNamed(name), visibleTo(viewer, orders.userId));
  const { number, kind, status, note, createdAt } = orderEvents;
  const { found, timeline } = await read(db, {
    found: ordersWhere(db, where),
    timeline: db
      .select({ number, kind, status, note, createdAt })
      .from(orders)
      .innerJoin(orderEvents, eq(orderEvents.orderReference, orders.reference))
      .where(and(where, ne(kind, "handed_over")))
      .orderBy(number),
  });
  return found[0] ? ok({ order: forBuyer(found[0]), timeline }) : noSuchOrder;
}
