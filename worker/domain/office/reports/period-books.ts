import { gte, sql } from "drizzle-orm";
import { type DateRange, read, type Shop } from "#domain/kernel";
import { balanceChange, type TransferKind, transferKinds } from "#domain/money/wallet";
import { bookRules, type CheckState, checkState, runningChecks } from "#domain/office/books";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { transferTotals } from "#tables/money/wallet";
import { sumOf } from "#values/money";
import { type Period, parsePeriod } from "#values/periods";
import { ok, type Result } from "#values/result";

export interface BooksLine {
  kind: TransferKind;
  count: number;
  amountPesewas: number;
  /** Its effect on the sum of all wallet balances. */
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

type RelativeToPeriod = "during" | "since" | "ever";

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
  const { from, to } = period.value;
  const { totals, state, running } = await read(db, {
    totals: db
      .select({
        kind: transferTotals.kind,
        span: sql<RelativeToPeriod>`case when ${transferTotals.period} = 'ever' then 'ever'
          when ${transferTotals.period} > ${to} then 'since' else 'during' end`.as("span"),
        count: sql<number>`sum(${transferTotals.count})`.as("transfers"),
        amountPesewas: sql<number>`sum(${transferTotals.amountPesewas})`.as("amount"),
      })
      .from(transferTotals)
      // `ever` sorts after every day.
      .where(gte(transferTotals.period, from))
      .groupBy(transferTotals.kind, sql`span`),
    state: checkState.query(db),
    running: runningChecks(db),
  });
  const lines = (Object.keys(transferKinds) as TransferKind[]).map((kind): BooksLine => {
    const total = totals.find((row) => row.kind === kind && row.span === "during");
    const { count = 0, amountPesewas = 0 } = total ?? {};
    return { kind, count, amountPesewas, changePesewas: total ? balanceChange(total) : 0 };
  });
  const changeIn = (span: RelativeToPeriod): number =>
    sumOf(totals, (total) => (total.span === span ? balanceChange(total) : 0));
  // Worked back from today, so that a recent period costs the same however old the shop is.
  const closingPesewas = changeIn("ever") - changeIn("since");
  const { last, progress } = checkState.from(state);
  return ok({
    period: period.value,
    openingPesewas: closingPesewas - changeIn("during"),
    closingPesewas,
    lines,
    lastCheck: last,
    checking: running.length > 0 ? { rule: progress.rule, rules: bookRules.length } : null,
  });
}
