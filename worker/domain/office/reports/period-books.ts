import { type Column, gte, type SQL, sql } from "drizzle-orm";
import { type Database, type DateRange, type Read, read, type Shop } from "#domain/kernel";
import { accountChange } from "#domain/money/wallet";
import { bookRules, type CheckState, checkState, runningChecks } from "#domain/office/books";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { earningsTotals } from "#tables/money/earnings";
import { guestTransferTotals, transferTotals } from "#tables/money/wallet";
import { sumOf } from "#values/money";
import { type Period, parsePeriod } from "#values/periods";
import { ok, type Result } from "#values/result";
import {
  type BooksLine,
  type EarningsTotal,
  type Owed,
  type OwedToAgents,
  owedByUsers,
  owedIn,
  owedToAgents,
  type RelativeToPeriod,
  type TransferTotal,
} from "./amounts-owed";

/** Its own opening, lines and closing are those of users' wallets. */
export interface PeriodBooks extends Owed<BooksLine> {
  period: Period;
  guests: Owed;
  agents: OwedToAgents;
  /** What users owe the shop. */
  debts: Owed;
  /** Reversals that wallets could not cover and debts written off, less what refunds repaid. */
  lossesPesewas: number;
  lastCheck: CheckState["last"];
  /** How far the check that is under way has got, if there is one. */
  checking: { rule: number; rules: number } | null;
}

/** Sums the ledger for a period, by the day of each transfer. It reads only the daily totals. */
export async function getPeriodBooks(
  shop: Shop,
  admin: User,
  range: DateRange,
): Promise<Result<PeriodBooks>> {
  if (!isAdmin(admin)) return adminsOnly;
  const period = parsePeriod(shop.now(), range);
  if (!period.ok) return period;
  const { db } = shop;
  const { all, guests, earnings, state, running } = await read(db, {
    all: transferTotalsFrom(db, transferTotals, period.value),
    guests: transferTotalsFrom(db, guestTransferTotals, period.value),
    earnings: earningsTotalsFrom(db, period.value),
    state: checkState.query(db),
    running: runningChecks(db),
  });
  const lessGuests = guests.map((total) => ({
    ...total,
    count: -total.count,
    amountPesewas: -total.amountPesewas,
  }));
  const { last, progress } = checkState.from(state);
  return ok({
    period: period.value,
    ...owedIn("wallet", [...all, ...lessGuests]),
    guests: owedIn("wallet", guests),
    agents: owedToAgents(all, earnings),
    debts: owedByUsers(all),
    lossesPesewas: sumOf(all, (total) => (total.span === "during" ? -accountChange("losses", total) : 0)),
    lastCheck: last,
    checking: running.length > 0 ? { rule: progress.rule, rules: bookRules.length } : null,
  });
}

function transferTotalsFrom(
  db: Database,
  table: typeof transferTotals,
  { from, to }: Period,
): Read<TransferTotal[]> {
  return (
    db
      .select({
        kind: table.kind,
        span: spanOf(table.period, to),
        count: sql<number>`sum(${table.count})`.as("transfers"),
        amountPesewas: sql<number>`sum(${table.amountPesewas})`.as("amount"),
      })
      .from(table)
      // `ever` sorts after every day.
      .where(gte(table.period, from))
      .groupBy(table.kind, sql`span`)
  );
}

function earningsTotalsFrom(db: Database, { from, to }: Period): Read<EarningsTotal[]> {
  const { day, figure, addedPesewas, removedPesewas } = earningsTotals;
  return db
    .select({
      figure,
      span: spanOf(day, to),
      addedPesewas: sql<number>`sum(${addedPesewas})`.as("added"),
      removedPesewas: sql<number>`sum(${removedPesewas})`.as("removed"),
    })
    .from(earningsTotals)
    .where(gte(day, from))
    .groupBy(figure, sql`span`);
}

function spanOf(day: Column, lastDay: string): SQL.Aliased<RelativeToPeriod> {
  return sql<RelativeToPeriod>`case when ${day} = 'ever' then 'ever'
    when ${day} > ${lastDay} then 'since' else 'during' end`.as("span");
}
