import { and, eq } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, isAdmin, type User } from "#domain/people/accounts";
import { isSold } from "#domain/selling/orders";
import { orderTotals } from "#tables/selling/orders";
import { dayOf } from "#values/dates";
import { sumOf } from "#values/money";
import { ok, type Result } from "#values/result";

export interface Today {
  day: string;
  /** Today's orders, by what has become of them. */
  buckets: { bucket: string; count: number }[];
  /** Of the orders that are neither rejected nor refunded. Null for staff. */
  takings: { count: number; salesPesewas: number; profitPesewas: number } | null;
}

export async function getToday(shop: Shop, admin: User): Promise<Result<Today>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const day = dayOf(shop.now());
  const totals = await shop.db
    .select()
    .from(orderTotals)
    .where(and(eq(orderTotals.scope, "shop"), eq(orderTotals.period, day)));
  const sold = totals.filter(isSold);
  const takings = {
    count: sumOf(sold, (total) => total.count),
    salesPesewas: sumOf(sold, (total) => total.pricePesewas),
    profitPesewas: sumOf(sold, (total) => total.pricePesewas - total.costPesewas - total.commissionPesewas),
  };
  return ok({
    day,
    buckets: totals.filter(({ count }) => count > 0).map(({ bucket, count }) => ({ bucket, count })),
    takings: isAdmin(admin) ? takings : null,
  });
}
