import { and, eq, gte, lt, type SQL, sql } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import { promptMs, statusFilters } from "#domain/selling/orders";
import { orders, orderTotals } from "#tables/selling/orders";
import type { Stretch } from "#values/comparisons";
import { dayOf } from "#values/dates";
import { sumOf } from "#values/money";
import { afa } from "#values/networks";

/** Of the orders placed in some stretch of time, by what has become of them. */
export interface Figures {
  /** Neither rejected nor refunded, as in Profit. */
  sold: number;
  salesPesewas: number;
  profitPesewas: number;
  /** Rejected by the shop, or refunded after delivery. An order that its buyer cancelled is neither this nor sold. */
  failed: number;
  /** How many bundles were delivered, how many within `promptMs` of being placed, and the sum of their waits. */
  timed: number;
  prompt: number;
  deliveryMs: number;
}

/** Some or all of the figures of the hour or day that starts `at`. */
export type Part = Partial<Figures> & { at: number };

export function sumFigures(parts: readonly Partial<Figures>[]): Figures {
  const sum = (figure: keyof Figures): number => sumOf(parts, (part) => part[figure] ?? 0);
  return {
    sold: sum("sold"),
    salesPesewas: sum("salesPesewas"),
    profitPesewas: sum("profitPesewas"),
    failed: sum("failed"),
    timed: sum("timed"),
    prompt: sum("prompt"),
    deliveryMs: sum("deliveryMs"),
  };
}

const sumIf = (condition: SQL, value: SQL, name: string) =>
  sql<number>`sum(iif(${condition}, ${value}, 0))`.as(name);
const profit = sql`price_pesewas - cost_pesewas - commission_pesewas`;
const placedIn = ({ start, end }: Stretch) => and(gte(orders.createdAt, start), lt(orders.createdAt, end));
const slotOf = (slotMs: number) =>
  sql<number>`created_at - created_at % ${sql.raw(String(slotMs))}`.as("slot");

/** Whole days, from their totals. These count cancelled orders as failed, which `cancellations` takes back. */
export function wholeDays(db: Database, { start, end }: Stretch): Read<Part[]> {
  const { scope, period } = orderTotals;
  const isSold = sql`standing not in ('rejected', 'refunded')`;
  return db
    .select({
      at: sql<number>`unixepoch(${period}) * 1000`.as("slot"),
      sold: sumIf(isSold, sql`count`, "sold"),
      salesPesewas: sumIf(isSold, sql`price_pesewas`, "sales"),
      profitPesewas: sumIf(isSold, profit, "profit"),
      failed: sumIf(sql`not ${isSold}`, sql`count`, "failed"),
      timed: sql<number>`sum(timed)`.as("deliveries"),
      prompt: sql<number>`sum(prompt)`.as("prompt_deliveries"),
      deliveryMs: sql<number>`sum(delivery_ms)`.as("waited"),
    })
    .from(orderTotals)
    .where(and(eq(scope, "shop"), gte(period, dayOf(start)), lt(period, dayOf(end))))
    .groupBy(period);
}

/**
 * Up to a day, from its orders. A delivery counts only if it came before the end, since today's slow
 * orders have not come yet either.
 */
export function partOfDay(db: Database, stretch: Stretch, slotMs: number): Read<Part[]> {
  const isSold = sql`(status != 'rejected' and not is_refunded)`;
  const isTimed = sql`status = 'completed' and network != ${afa} and acted_at < ${stretch.end}`;
  const waitMs = sql`max(0, acted_at - created_at)`;
  return db
    .select({
      at: slotOf(slotMs),
      sold: sumIf(isSold, sql`1`, "sold"),
      salesPesewas: sumIf(isSold, sql`price_pesewas`, "sales"),
      profitPesewas: sumIf(isSold, profit, "profit"),
      failed: sumIf(sql`not ${isSold}`, sql`1`, "failed"),
      timed: sumIf(isTimed, sql`1`, "deliveries"),
      prompt: sumIf(isTimed, sql`${waitMs} <= ${promptMs}`, "prompt_deliveries"),
      deliveryMs: sumIf(isTimed, waitMs, "waited"),
    })
    .from(orders)
    .where(placedIn(stretch))
    .groupBy(sql`slot`);
}

/** Cancelled orders are stored as rejected. They are few, and have an index of their own. */
export function cancellations(db: Database, stretch: Stretch, slotMs: number): Read<Part[]> {
  return db
    .select({ at: slotOf(slotMs), failed: sql<number>`-count(*)`.as("failed") })
    .from(orders)
    .where(and(statusFilters.cancelled, placedIn(stretch)))
    .groupBy(sql`slot`);
}
