import { and, between, inArray } from "drizzle-orm";
import { type SupplierName, supplierPort } from "#domain/fulfilment/suppliers";
import { type DateRange, read, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { promptMs } from "#domain/selling/orders";
import { supplierBalanceDays, supplierTotals } from "#tables/fulfilment/delivery/totals";
import { dayMs } from "#values/dates";
import { groupBy } from "#values/group-by";
import { sumOf } from "#values/money";
import { type Period, parsePeriod } from "#values/periods";
import { invalid, ok, type Result } from "#values/result";
import { type BalanceMovement, balanceMovement } from "./balance-movement";

type Totals = typeof supplierTotals.$inferSelect;
type BalanceDay = typeof supplierBalanceDays.$inferSelect;

/** A supplier's attempts over a day or a period, by what has become of them since. */
export interface SupplierFigures {
  sent: number;
  delivered: number;
  /** Refused, failed, or found not to have been bought. */
  failed: number;
  open: number;
  unknown: number;
  /** For those that are delivered or open: `chargedPesewas` and `estimatedPesewas` together. */
  spentPesewas: number;
  chargedPesewas: number;
  /** The cost on record, where the supplier did not say what it charged. */
  estimatedPesewas: number;
  /** From send to delivery. Null with no delivery. */
  speed: { meanMs: number; promptPercent: number } | null;
  /** Null unless the balance was read twice. */
  balance: BalanceMovement | null;
}

export interface SupplierDays {
  name: SupplierName;
  label: string;
  hasBalance: boolean;
  total: SupplierFigures;
  /** Newest first, and only those on which an order was sent or the balance moved. */
  days: (SupplierFigures & { day: string })[];
}

export interface SupplierReport {
  period: Period;
  /** What `promptPercent` counts as prompt. */
  promptMs: number;
  /** Those with a day to show, the busiest first. */
  suppliers: SupplierDays[];
}

/** A whole year, which is still a page that a phone can show. */
const maxDays = 366;

export async function getSupplierReport(
  shop: Shop,
  admin: User,
  range: DateRange,
): Promise<Result<SupplierReport>> {
  if (!isAdmin(admin)) return adminsOnly;
  const period = parsePeriod(shop.now(), range);
  if (!period.ok) return period;
  const { from, to } = period.value;
  if (Date.parse(to) - Date.parse(from) >= maxDays * dayMs)
    return invalid("from", "This report covers a year at most. Choose a shorter period.");
  const { db } = shop;
  const services = supplierPort.services(shop);
  const names = services.map(({ name }) => name);
  const inPeriod = (table: typeof supplierTotals | typeof supplierBalanceDays) =>
    and(inArray(table.supplier, names), between(table.day, from, to));
  const { totals, balances } = await read(db, {
    totals: db.select().from(supplierTotals).where(inPeriod(supplierTotals)),
    balances: db
      .select()
      .from(supplierBalanceDays)
      .where(inPeriod(supplierBalanceDays))
      .orderBy(supplierBalanceDays.supplier, supplierBalanceDays.day),
  });
  const suppliers = services.map(({ name, label, adapter }) => {
    const isOwn = ({ supplier }: { supplier: SupplierName }): boolean => supplier === name;
    const figures = byDay(totals.filter(isOwn), balances.filter(isOwn));
    return { name, label, hasBalance: adapter?.balance !== undefined, ...figures };
  });
  return ok({
    period: period.value,
    promptMs,
    suppliers: suppliers.filter(({ days }) => days.length > 0).sort((a, b) => b.total.sent - a.total.sent),
  });
}

function byDay(totals: Totals[], balances: BalanceDay[]): Pick<SupplierDays, "total" | "days"> {
  const [totalsOn, balancesOn] = [groupBy(totals, ({ day }) => day), groupBy(balances, ({ day }) => day)];
  const days = [...new Set([...totalsOn.keys(), ...balancesOn.keys()])]
    .sort()
    .reverse()
    .map((day) => ({ day, ...supplierFigures(totalsOn.get(day) ?? [], balancesOn.get(day) ?? []) }));
  return { total: supplierFigures(totals, balances), days: days.filter(isEventful) };
}

function isEventful({ sent, balance }: SupplierFigures): boolean {
  const movements = balance ? [balance.addedPesewas, balance.spentPesewas, balance.unexplainedPesewas] : [];
  return sent > 0 || movements.some((pesewas) => pesewas !== 0);
}

export function supplierFigures(totals: Totals[], balances: BalanceDay[]): SupplierFigures {
  const sum = (column: Exclude<keyof Totals, "supplier" | "day">): number =>
    sumOf(totals, (total) => total[column]);
  const timed = sum("timed");
  return {
    sent: sum("delivered") + sum("failed") + sum("open") + sum("unknown"),
    delivered: sum("delivered"),
    failed: sum("failed"),
    open: sum("open"),
    unknown: sum("unknown"),
    spentPesewas: sum("chargedPesewas") + sum("estimatedPesewas"),
    chargedPesewas: sum("chargedPesewas"),
    estimatedPesewas: sum("estimatedPesewas"),
    speed:
      timed === 0
        ? null
        : {
            meanMs: Math.round(sum("deliveryMs") / timed),
            promptPercent: Math.floor((100 * sum("prompt")) / timed),
          },
    balance: balanceMovement(balances),
  };
}
