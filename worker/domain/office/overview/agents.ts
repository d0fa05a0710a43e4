import { and, between, desc, eq, inArray, sql } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import { users } from "#domain/people/accounts";
import { orderTotals } from "#tables/selling/orders";
import type { Stretch } from "#values/comparisons";
import { dayMs, dayOf } from "#values/dates";

/** What an agent bought and her store sold. */
interface AgentSales {
  id: string;
  username: string;
  count: number;
  salesPesewas: number;
}

export type BestAgent = AgentSales & { profitPesewas: number };
type RecentAgent = AgentSales & { phone: string; firstDay: string; lastDay: string; activeDays: number };
export type QuietAgent = RecentAgent & { quietDays: number };

/** As many as an owner takes in at a glance. Profit has them all. */
const maxBest = 5;
/** An agent who has been gone for longer is no longer news. */
export const recentDays = 60;
/** An agent is quiet after three of her usual gaps between days with orders, which a weekend is not, or after a fortnight. */
const quietAfter = { maxDays: 14, usualGaps: 3 };

const { subject, period, count, pricePesewas, costPesewas, commissionPesewas } = orderTotals;
const sales = {
  count: sql<number>`sum(${count})`.as("orders"),
  salesPesewas: sql<number>`sum(${pricePesewas})`.as("sales"),
};
const soldBetween = (first: number, last: number) =>
  and(eq(orderTotals.scope, "agent"), between(period, dayOf(first), dayOf(last)), sql`${count} > 0`);

export function bestAgents(db: Database, { start, end }: Stretch): Read<BestAgent[]> {
  return db
    .select({
      id: subject,
      username: sql<string>`(select username from ${users} where id = subject)`.as("username"),
      ...sales,
      profitPesewas: sql<number>`sum(${pricePesewas} - ${costPesewas} - ${commissionPesewas})`.as("profit"),
    })
    .from(orderTotals)
    .where(soldBetween(start, end - 1))
    .groupBy(subject)
    .orderBy(desc(sql`sales`), sql`username`)
    .limit(maxBest);
}

/** Those who sold in the last `recentDays`, are still agents and may still buy. The biggest first. */
export function recentAgents(db: Database, now: number): Read<RecentAgent[]> {
  const sold = db
    .select({
      subject,
      ...sales,
      firstDay: sql<string>`min(${period})`.as("first_day"),
      lastDay: sql<string>`max(${period})`.as("last_day"),
      activeDays: sql<number>`count(*)`.as("active_days"),
    })
    .from(orderTotals)
    .where(soldBetween(now - (recentDays - 1) * dayMs, now))
    .groupBy(subject)
    .as("sold");
  const { id, username, phone } = users;
  const { salesPesewas, firstDay, lastDay, activeDays } = sold;
  const mayBuy = and(eq(sql`+${users.status}`, "Active"), sql`not ${users.isBuyingFrozen}`);
  return db
    .select({ id, username, phone, count: sold.count, salesPesewas, firstDay, lastDay, activeDays })
    .from(sold)
    .crossJoin(users)
    .where(and(eq(id, sold.subject), inArray(sql`+${users.level}`, ["Agent", "SuperAgent"]), mayBuy))
    .orderBy(desc(salesPesewas), username);
}

export function quietAgents(recent: readonly RecentAgent[], now: number): QuietAgent[] {
  const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / dayMs;
  return recent.flatMap((agent) => {
    const { firstDay, lastDay, activeDays } = agent;
    const usualGap =
      activeDays > 1 ? daysBetween(firstDay, lastDay) / (activeDays - 1) : Number.POSITIVE_INFINITY;
    const quietDays = daysBetween(lastDay, dayOf(now));
    // Today is not over, so it is not yet a day without an order.
    const isQuiet = quietDays - 1 >= Math.min(quietAfter.maxDays, quietAfter.usualGaps * usualGap);
    return isQuiet ? { ...agent, quietDays } : [];
  });
}
