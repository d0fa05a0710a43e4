import { lte, sql } from "drizzle-orm";
import { sumOf } from "#values/money";
import { ok, type Result } from "#values/result";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { type CheckState, checkState, runningChecks } from "../books/nightly-check";
import { bookRules } from "../books/rules";
import { read } from "../core/batch";
import type { DateRange } from "../core/date-range";
import type { Shop } from "../core/shop";
import { balanceChange, type TransferKind, transferKinds } from "../wallet/accounts";
import { transferTotals } from "../wallet/tables";
import { type Period, parsePeriod } from "./periods";

export interface BooksLine {
  kind: TransferKind;
  count: number;
  amountPesewas: number;
  /** What it did to the sum of all wallets. */
  changePesewas: number;
}

export interface PeriodBooks {
  period: Period;
  /** What users were owed when the period began, and when it ended. */
  openingPesewas: number;
  closingPesewas: number;
  /** One for each kind of transfer. */
  lines: BooksLine[];
  lastCheck: CheckState["last"];
  /** How far the check that is under way has got, if there is one. */
  checking: { rule: number; rules: number } | null;
}

/** The ledger for a period, by each transfer's own day, from the daily totals alone. */
export async function getPeriodBooks(
  shop: Shop,
  admin: User,
  range: DateRange,
): Promise<Result<PeriodBooks>> {
  if (!isAdmin(admin)) return adminsOnly;
  const period = parsePeriod(shop.now(), range);
  if (!period.ok) return period;
  const { db } = shop;
  const { from, to } = period.value;
  const { totals, state, running } = await read(db, {
    totals: db
      .select({
        kind: transferTotals.kind,
        isEarlier: sql<number>`${transferTotals.period} < ${from}`.as("is_earlier"),
        count: sql<number>`sum(${transferTotals.count})`.as("transfers"),
        amountPesewas: sql<number>`sum(${transferTotals.amountPesewas})`.as("amount"),
      })
      .from(transferTotals)
      // `ever` sorts after every day.
      .where(lte(transferTotals.period, to))
      .groupBy(transferTotals.kind, sql`is_earlier`),
    state: checkState.query(db),
    running: runningChecks(db),
  });
  const lines = (Object.keys(transferKinds) as TransferKind[]).map((kind): BooksLine => {
    const total = totals.find((row) => row.kind === kind && !row.isEarlier);
    if (!total) return { kind, count: 0, amountPesewas: 0, changePesewas: 0 };
    return {
      kind,
      count: total.count,
      amountPesewas: total.amountPesewas,
      changePesewas: balanceChange(total),
    };
  });
  const { last, progress } = checkState.from(state);
  return ok({
    period: period.value,
    openingPesewas: sumOf(
      totals.filter(({ isEarlier }) => isEarlier),
      balanceChange,
    ),
    closingPesewas: sumOf(totals, balanceChange),
    lines,
    lastCheck: last,
    checking: running.length > 0 ? { rule: progress.rule, rules: bookRules.length } : null,
  });
}
