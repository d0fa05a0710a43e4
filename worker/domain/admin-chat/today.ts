import { and, eq } from "drizzle-orm";
import { dayOf } from "#values/dates";
import { sumOf } from "#values/money";
import { mapOk, type Result } from "#values/result";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import type { User } from "../accounts/user";
import type { Shop } from "../core/shop";
import { countWaitingWork, type WaitingWork } from "../dashboard/waiting-work";
import { orderTotals } from "../orders/tables";

export interface Today {
  day: string;
  /** Today's orders, by what has become of them. */
  standings: { standing: string; count: number }[];
  /** Of the orders that are neither rejected nor refunded. */
  salesPesewas: number;
  profitPesewas: number;
  waiting: WaitingWork;
}

export async function getToday(shop: Shop, admin: User): Promise<Result<Today>> {
  if (!isAdmin(admin)) return adminsOnly;
  const day = dayOf(shop.now());
  const [work, totals] = await Promise.all([
    countWaitingWork(shop, admin),
    shop.db
      .select()
      .from(orderTotals)
      .where(and(eq(orderTotals.scope, "shop"), eq(orderTotals.period, day))),
  ]);
  const sold = totals.filter(({ standing }) => standing !== "rejected" && standing !== "refunded");
  return mapOk(work, (waiting) => ({
    day,
    standings: totals.filter(({ count }) => count > 0).map(({ standing, count }) => ({ standing, count })),
    salesPesewas: sumOf(sold, (total) => total.pricePesewas),
    profitPesewas: sumOf(sold, (total) => total.pricePesewas - total.costPesewas),
    waiting,
  }));
}
