import { and, eq } from "drizzle-orm";
import { ok, type Result } from "#values/result";
import type { OrderStatus } from "#values/statuses";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import type { Shop } from "../core/shop";
import { orderTotals } from "../orders/tables";
import { topUps } from "../top-ups/tables";

export interface WaitingWork {
  pendingOrders: number;
  processingOrders: number;
  /** Stops at `maxCountedTopUps`. */
  pendingTopUps: number;
}

/** Top-ups have no running total, and every admin page asks, so the count is bounded. */
const maxCountedTopUps = 100;

export async function countWaitingWork(shop: Shop, admin: User): Promise<Result<WaitingWork>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const { totals, pending } = await read(db, {
    totals: db
      .select({ standing: orderTotals.standing, count: orderTotals.count })
      .from(orderTotals)
      .where(and(eq(orderTotals.scope, "shop"), eq(orderTotals.period, "ever"))),
    pending: db
      .select({ id: topUps.id })
      .from(topUps)
      .where(eq(topUps.status, "pending"))
      .limit(maxCountedTopUps),
  });
  const countOf = (status: OrderStatus): number =>
    totals.find(({ standing }) => standing === status)?.count ?? 0;
  return ok({
    pendingOrders: countOf("pending"),
    processingOrders: countOf("processing"),
    pendingTopUps: pending.length,
  });
}
