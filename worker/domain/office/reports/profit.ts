import { and, between, desc, eq, notInArray, type SQL, sql } from "drizzle-orm";
import { type DateRange, read, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
import { orderTotals } from "#tables/selling/orders";
import { dayMs } from "#values/dates";
import { sumOf } from "#values/money";
import { bundleName } from "#values/networks";
import { lastDays, maxDaysCharted, type Period, parsePeriod } from "#values/periods";
import { ok, type Result } from "#values/result";

export interface ProfitFigures {
  count: number;
  salesPesewas: number;
  costPesewas: number;
  /** Agents' share of what their stores sold. */
  commissionPesewas: number;
  profitPesewas: number;
}

export interface Profit {
  period: Period;
  total: ProfitFigures;
  /** Oldest first. A long period has months (`2026-03`) in place of days, and only those with sales. */
  byTime: { unit: "day" | "month"; rows: (ProfitFigures & { time: string })[] };
  /** The most profitable first. `uncosted` orders are those of days on which the package had no cost. */
  byPackage: (ProfitFigures & { name: string; uncosted: number })[];
  /** The most profitable agents, counting what they bought as Agents or Super Agents and what their stores sold. */
  byAgent: (ProfitFigures & { id: string; username: string })[];
  /** All that is not in `byAgent`. */
  otherBuyers: ProfitFigures;
  /** What suppliers charged for orders that were then rejected or refunded. They may yet return it. */
  refundedCharges: Pick<ProfitFigures, "count" | "costPesewas">;
}

const maxAgents = 100;

const { count, pricePesewas, costPesewas, commissionPesewas, subject } = orderTotals;
const sums = {
  count: sql<number>`sum(${count})`.as("orders"),
  salesPesewas: sql<number>`sum(${pricePesewas})`.as("sales"),
  costPesewas: sql<number>`sum(${costPesewas})`.as("cost"),
  commissionPesewas: sql<number>`sum(${commissionPesewas})`.as("commission"),
  profitPesewas: sql<number>`sum(${pricePesewas} - ${costPesewas} - ${commissionPesewas})`.as("profit"),
};

/**
 * Price less commission and cost, which is the charge where one is known. It counts the orders placed in the
 * period that are neither rejected nor refunded.
 */
export async function getProfit(shop: Shop, admin: User, range: DateRange): Promise<Result<Profit>> {
  if (!isAdmin(admin)) return adminsOnly;
  const period = parsePeriod(shop.now(), range);
  if (!period.ok) return period;
  const { db } = shop;
  const { from, to } = period.value;
  const dayCount = (Date.parse(to) - Date.parse(from)) / dayMs + 1;
  const unit = dayCount > maxDaysCharted ? "month" : "day";
  const time =
    unit === "day" ? sql<string>`${orderTotals.period}` : sql<string>`substr(${orderTotals.period}, 1, 7)`;
  const sold = (scope: typeof orderTotals.$inferSelect.scope): SQL | undefined =>
    and(
      eq(orderTotals.scope, scope),
      between(orderTotals.period, from, to),
      notInArray(orderTotals.bucket, ["rejected", "refunded"]),
      sql`${count} > 0`,
    );
  const { times, byPackage, byAgent, refunded } = await read(db, {
    refunded: db
      .select({ count, costPesewas })
      .from(orderTotals)
      .where(and(eq(orderTotals.scope, "charged"), between(orderTotals.period, from, to))),
    times: db
      .select({ time: time.as("time"), ...sums })
      .from(orderTotals)
      .where(sold("shop"))
      .groupBy(time)
      .orderBy(time),
    byPackage: db
      .select({
        name: subject,
        uncosted: sql<number>`sum(iif(${costPesewas} = 0, ${count}, 0))`.as("uncosted"),
        ...sums,
      })
      .from(orderTotals)
      .where(sold("package"))
      .groupBy(subject)
      .orderBy(desc(sql`profit`), subject),
    byAgent: db
      .select({
        id: subject,
        username: sql<string>`(select username from ${users} where id = subject)`.as("username"),
        ...sums,
      })
      .from(orderTotals)
      .where(sold("agent"))
      .groupBy(subject)
      .orderBy(desc(sql`profit`), sql`username`)
      .limit(maxAgents),
  });

  const total = profitFigures((figure) => sumOf(times, (row) => row[figure]));
  const onDay = (day: string): ProfitFigures & { time: string } =>
    times.find((row) => row.time === day) ?? { time: day, ...profitFigures(() => 0) };
  return ok({
    period: period.value,
    total,
    byTime: { unit, rows: unit === "day" ? lastDays(Date.parse(to), dayCount).map(onDay) : times },
    byPackage: byPackage.map((row) => ({ ...row, name: packageName(row.name) })),
    byAgent,
    refundedCharges: {
      count: sumOf(refunded, (row) => row.count),
      costPesewas: sumOf(refunded, (row) => row.costPesewas),
    },
    otherBuyers: profitFigures((figure) => total[figure] - sumOf(byAgent, (row) => row[figure])),
  });
}

function profitFigures(figureOf: (figure: keyof ProfitFigures) => number): ProfitFigures {
  return {
    count: figureOf("count"),
    salesPesewas: figureOf("salesPesewas"),
    costPesewas: figureOf("costPesewas"),
    commissionPesewas: figureOf("commissionPesewas"),
    profitPesewas: figureOf("profitPesewas"),
  };
}

/** From `network/offer`. An offer may have a slash of its own, or be the network's name. */
function packageName(key: string): string {
  const [network = "", ...rest] = key.split("/");
  return bundleName({ network, offer: rest.join("/") });
}
