import { and, between, eq, ne, type SQL } from "drizzle-orm";
import { type Database, type DateRange, keyset, type Read, read, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { orders } from "#domain/selling/orders";
import { dayMs, dayOf } from "#values/dates";
import { groupBy } from "#values/group-by";
import type { Page, PageRequest } from "#values/page";
import { lastDays, maxDaysCharted, type Period, parsePeriod } from "#values/periods";
import { allOk, ok, type Result } from "#values/result";
import { refuseNonSeller } from "./agents-only";
import { bestCustomersReads, type Customer, toBestCustomers } from "./best-customers";
import { type ByChannel, byChannel } from "./figures";
import { type StoreSale, storeSalesOnPage, toStoreSale } from "./store-sales";
import { salesTotals } from "./tables";

export interface OwnSales {
  /** The day of her first sale that was counted. An order with no selling price is not. */
  countedFrom: string | null;
  today: ByChannel;
  period: Period;
  inPeriod: ByChannel;
  /** Every day of a short period, or each month of a long one that had a sale. Oldest first. */
  byTime: { unit: "day" | "month"; rows: (ByChannel & { time: string })[] };
  bestCustomers: Customer[];
  storeSales: Page<StoreSale>;
}

type Total = typeof salesTotals.$inferSelect;

/** An agent's own figures and one page of her store's sales, in one round trip. */
export async function getOwnSales(
  { db, now }: Shop,
  agent: User,
  query: DateRange & PageRequest,
): Promise<Result<OwnSales>> {
  const parsed =
    refuseNonSeller(agent) ?? allOk({ period: parsePeriod(now(), query), page: keyset(orders, query) });
  if (!parsed.ok) return parsed;
  const { period, page } = parsed.value;
  const found = await read(db, {
    first: totalsWhere(db, agent.id, ne(salesTotals.period, "ever"), 1),
    today: salesOnDay(db, agent.id, dayOf(now())),
    days: totalsWhere(db, agent.id, between(salesTotals.period, period.from, period.to)),
    storeSales: storeSalesOnPage(db, agent.id, page),
    ...bestCustomersReads(db, agent.id),
  });
  return ok({
    countedFrom: found.first[0]?.period ?? null,
    today: byChannel(found.today),
    period,
    inPeriod: byChannel(found.days),
    byTime: byTime(period, found.days),
    bestCustomers: toBestCustomers(found),
    storeSales: page.toPage(found.storeSales.map(toStoreSale)),
  });
}

export async function getSalesToday({ db, now }: Shop, agent: User): Promise<Result<ByChannel>> {
  return refuseNonSeller(agent) ?? ok(byChannel(await salesOnDay(db, agent.id, dayOf(now()))));
}

export function salesOnDay(db: Database, agentId: string, day: string): Read<Total[]> {
  return totalsWhere(db, agentId, eq(salesTotals.period, day));
}

function totalsWhere(db: Database, agentId: string, when: SQL, limit = -1): Read<Total[]> {
  return db
    .select()
    .from(salesTotals)
    .where(and(eq(salesTotals.agentId, agentId), when))
    .orderBy(salesTotals.period)
    .limit(limit);
}

function byTime({ from, to }: Period, days: Total[]): OwnSales["byTime"] {
  const dayCount = (Date.parse(to) - Date.parse(from)) / dayMs + 1;
  const unit = dayCount > maxDaysCharted ? "month" : "day";
  const groups = groupBy(days, ({ period }) => (unit === "day" ? period : period.slice(0, "2026-03".length)));
  const times = unit === "day" ? lastDays(Date.parse(to), dayCount) : [...groups.keys()];
  return { unit, rows: times.map((time) => ({ time, ...byChannel(groups.get(time) ?? []) })) };
}
