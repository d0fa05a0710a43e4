import { and, desc, eq, gte, sql } from "drizzle-orm";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import type { Database, Read, RowsOf, Shop, Write } from "#domain/kernel";
import { orders } from "#domain/selling/orders";
import { dayMs, dayOf } from "#values/dates";
import { sumOf } from "#values/money";
import { attempts } from "../tables";
import { costOnRecord } from "./count-attempts";
import { supplierBalanceDays, supplierTotals } from "./tables";

export type BalanceDay = typeof supplierBalanceDays.$inferSelect;

export interface Reading {
  supplier: SupplierName;
  pesewas: number;
  /** When the call that read it began. */
  askedAt: number;
}

/** An attempt is followed for 30 days, so its charge may come back until then. */
const recentMs = 35 * dayMs;
/** A send that began this long before a reading may have been charged on either side of it. */
const inFlightMs = 30_000;
/** All that the shop sends in that time at its usual top pace. */
const mostInFlight = 250;
/** The cost on record may be above the real price, but hardly by more than this part of it. */
const mostOverestimated = 0.25;

type ReadingReads = {
  lastDays: Read<BalanceDay[]>;
  recentTotals: Read<(typeof supplierTotals.$inferSelect)[]>;
  inFlight: Read<{ pesewas: number }[]>;
};

/** What `readingWrites` needs, to be read just after the supplier has answered. */
export function readingReads(db: Database, { supplier, askedAt }: Reading): ReadingReads {
  const since = (at: number): string => dayOf(at - dayMs);
  const newest = sql`(select * from ${attempts} order by rowid desc limit ${mostInFlight}) as ${attempts}`;
  return {
    lastDays: db
      .select()
      .from(supplierBalanceDays)
      .where(and(eq(supplierBalanceDays.supplier, supplier), gte(supplierBalanceDays.day, since(askedAt))))
      .orderBy(desc(supplierBalanceDays.day))
      .limit(1),
    recentTotals: db
      .select()
      .from(supplierTotals)
      .where(and(eq(supplierTotals.supplier, supplier), gte(supplierTotals.day, since(askedAt - recentMs)))),
    inFlight: db.select({ pesewas: sql<number>`coalesce(sum(cost), 0)` }).from(
      sql`(select ${costOnRecord} as cost from ${newest}
          cross join ${orders} on ${orders.reference} = ${attempts.orderReference}
          where ${attempts.supplier} = ${supplier} and ${attempts.createdAt} > ${askedAt - inFlightMs})`,
    ),
  };
}

/**
 * Carries the day's movement on to a new reading. The row is written whole, from one read, so it adds up
 * whichever of two simultaneous readings is stored last.
 */
export function readingWrites({ db }: Shop, reading: Reading, found: RowsOf<ReadingReads>): Write[] {
  const { supplier, pesewas, askedAt } = reading;
  const [last] = found.lastDays;
  if (last && last.closedAt > askedAt) return [];
  const recentSpendAt = (at: number): number =>
    sumOf(
      found.recentTotals.filter(({ day }) => day >= dayOf(at - recentMs)),
      (total) => total.chargedPesewas + total.estimatedPesewas,
    );
  const closing = {
    closingPesewas: pesewas,
    closedAt: askedAt,
    closingMarginPesewas:
      (found.inFlight[0]?.pesewas ?? 0) + sumOf(found.recentTotals, (total) => total.unknownPesewas),
    closingSpendPesewas: recentSpendAt(askedAt),
  };
  const day = dayOf(askedAt);
  const soFar = last?.day === day ? last : { supplier, day, ...openingAt(last ?? closing) };
  const spent = last ? recentSpendAt(last.closedAt) - last.closingSpendPesewas : 0;
  const margin = (last?.closingMarginPesewas ?? 0) + closing.closingMarginPesewas;
  const added = last ? amountAdded(pesewas - last.closingPesewas, spent, margin) : 0;
  const row: BalanceDay = {
    ...soFar,
    ...closing,
    spentPesewas: soFar.spentPesewas + spent,
    addedPesewas: soFar.addedPesewas + added,
    marginPesewas: soFar.marginPesewas + (added > 0 ? margin : 0),
  };
  const target = [supplierBalanceDays.supplier, supplierBalanceDays.day];
  return [db.insert(supplierBalanceDays).values(row).onConflictDoUpdate({ target, set: row })];
}

type Closing = Pick<BalanceDay, "closingPesewas" | "closedAt" | "closingMarginPesewas">;
type Opening = Omit<BalanceDay, keyof Closing | "supplier" | "day" | "closingSpendPesewas">;

function openingAt({ closingPesewas, closedAt, closingMarginPesewas }: Closing): Opening {
  return {
    openingPesewas: closingPesewas,
    openedAt: closedAt,
    spentPesewas: 0,
    addedPesewas: 0,
    marginPesewas: closingMarginPesewas,
  };
}

/**
 * What was paid in between two readings. A balance that fell a little less than expected was not funded: orders
 * were in flight, or cost less than is on record.
 */
function amountAdded(rise: number, spent: number, margin: number): number {
  const surplus = rise + spent;
  const isFunded = rise > 0 || surplus > margin + spent * mostOverestimated;
  return isFunded ? Math.max(0, surplus) : 0;
}
