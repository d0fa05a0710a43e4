// What the shop owes to users, guests and agents over a period, each as opening + movements = closing.
import { type Account, accountChange, type TransferKind, transferKinds } from "#domain/money/wallet";
import type { earningsTotals } from "#tables/money/earnings";
import { sumOf } from "#values/money";

export type RelativeToPeriod = "during" | "since" | "ever";

export interface TransferTotal {
  kind: TransferKind;
  span: RelativeToPeriod;
  count: number;
  amountPesewas: number;
}

export type EarningsTotal = Omit<typeof earningsTotals.$inferSelect, "day"> & { span: RelativeToPeriod };

/** Changes of agents' earnings that are not transfers in the ledger. */
export type EarningsMovement =
  "earned" | "released" | "cancelled" | "debt_incurred" | "debt_repaid" | "reversal_waiting";

export interface Movement {
  kind: TransferKind | EarningsMovement;
  /** How many transfers, if it is made of transfers. */
  count?: number;
  changePesewas: number;
}

export interface BooksLine extends Movement {
  kind: TransferKind;
  count: number;
  amountPesewas: number;
}

export interface Owed<Line extends Movement = Movement> {
  openingPesewas: number;
  closingPesewas: number;
  lines: Line[];
}

/** One line for each kind of transfer that enters or leaves the account. */
export function owedIn(account: Account, totals: readonly TransferTotal[]): Owed<BooksLine> {
  const changeIn = (span: RelativeToPeriod): number =>
    sumOf(totals, (total) => (total.span === span ? accountChange(account, total) : 0));
  const kinds = (Object.keys(transferKinds) as TransferKind[]).filter(
    (kind) => accountChange(account, { kind, amountPesewas: 1 }) !== 0,
  );
  const lines = kinds.map((kind): BooksLine => {
    const during = totals.filter((total) => total.kind === kind && total.span === "during");
    return {
      kind,
      count: sumOf(during, (total) => total.count),
      amountPesewas: sumOf(during, (total) => total.amountPesewas),
      changePesewas: sumOf(during, (total) => accountChange(account, total)),
    };
  });
  // Worked back from today, so that a recent period costs the same however old the shop is.
  const closingPesewas = changeIn("ever") - changeIn("since");
  return { openingPesewas: closingPesewas - changeIn("during"), closingPesewas, lines };
}

/** What users owe the shop, which is the ledger's `debt` account with its signs turned. */
export function owedByUsers(totals: readonly TransferTotal[]): Owed<BooksLine> {
  const { openingPesewas, closingPesewas, lines } = owedIn("debt", totals);
  return {
    openingPesewas: 0 - openingPesewas,
    closingPesewas: 0 - closingPesewas,
    lines: lines.map((line) => ({ ...line, changePesewas: 0 - line.changePesewas })),
  };
}

export interface OwedToAgents {
  available: Owed;
  pending: Owed;
  /** Asked for, and not yet paid or returned. */
  payouts: Owed;
  /** What agents owe to the shop. */
  debt: Owed;
}

export function owedToAgents(
  transfers: readonly TransferTotal[],
  earnings: readonly EarningsTotal[],
): OwedToAgents {
  const [available, pending, debt] = [
    figureOf(earnings, "available"),
    figureOf(earnings, "pending"),
    figureOf(earnings, "debt"),
  ];
  const booked = owedIn("earnings", transfers).lines;
  const released = sumOf(booked, (line) => (line.kind === "commission" ? line.amountPesewas : 0));
  const debtLines: Movement[] = [
    { kind: "debt_incurred", changePesewas: debt.added },
    { kind: "debt_repaid", changePesewas: 0 - debt.removed },
  ];
  const explained = sumOf([...booked, ...debtLines], (line) => line.changePesewas);
  return {
    available: available.with([
      ...booked,
      ...debtLines,
      // A take-back lowers what is available a moment before its job puts it in the ledger.
      { kind: "reversal_waiting", changePesewas: available.added - available.removed - explained },
    ]),
    pending: pending.with([
      { kind: "earned", changePesewas: pending.added },
      { kind: "released", changePesewas: 0 - released },
      { kind: "cancelled", changePesewas: released - pending.removed },
    ]),
    payouts: owedIn("payouts", transfers),
    debt: debt.with(debtLines),
  };
}

function figureOf(
  totals: readonly EarningsTotal[],
  figure: EarningsTotal["figure"],
): { added: number; removed: number; with(lines: Movement[]): Owed } {
  const inSpan = (span: EarningsTotal["span"]): Pick<EarningsTotal, "addedPesewas" | "removedPesewas"> =>
    totals.find((total) => total.figure === figure && total.span === span) ?? {
      addedPesewas: 0,
      removedPesewas: 0,
    };
  const changeIn = (span: RelativeToPeriod): number =>
    inSpan(span).addedPesewas - inSpan(span).removedPesewas;
  const { addedPesewas: added, removedPesewas: removed } = inSpan("during");
  const closingPesewas = changeIn("ever") - changeIn("since");
  const openingPesewas = closingPesewas - changeIn("during");
  return { added, removed, with: (lines) => ({ openingPesewas, closingPesewas, lines }) };
}
