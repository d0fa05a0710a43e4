import type { Tally } from "#domain/office/reports";
import { sumOf } from "#values/money";
import type { BalanceStep, DayText } from "./momo-texts";

/** An account's day as its proven texts tell it: opening + received + other in − out + unexplained = closing. */
export interface MomoStatement {
  openingPesewas: number;
  /** Payments, less any fee that the network took from them. */
  received: Tally;
  /** Such as interest. */
  otherIn: Tally;
  /** With the network's fees, and the payments that it reversed. */
  out: Tally;
  unexplainedPesewas: number;
  closingPesewas: number;
}

/** Of one account. It is null if the account's balance had not been entered by the end of the day. */
export function momoStatement(
  texts: readonly DayText[],
  withoutText: readonly BalanceStep[],
  lastBalancePesewas: number | undefined,
): MomoStatement | null {
  const steps = [...texts.flatMap(({ step }) => step ?? []), ...withoutText].sort(
    (a, b) => a.number - b.number,
  );
  const proven = texts.filter(isProven);
  const [first] = steps;
  const openingPesewas = first ? balanceBefore(first, proven) : lastBalancePesewas;
  if (openingPesewas === undefined) return null;
  // Step by step, since texts that were sent out of order around midnight put another day's step among these.
  const movedPesewas = sumOf(steps, (step) => step.balancePesewas - (step.previousPesewas ?? openingPesewas));
  const tally = (some: DayText[]): Tally => ({
    count: some.length,
    valuePesewas: Math.abs(sumOf(some, changeOf)),
  });
  const incoming = proven.filter((text) => changeOf(text) > 0);
  return {
    openingPesewas,
    received: tally(incoming.filter(({ kind }) => kind === "received")),
    otherIn: tally(incoming.filter(({ kind }) => kind !== "received")),
    out: tally(proven.filter((text) => changeOf(text) < 0)),
    unexplainedPesewas: movedPesewas - sumOf(proven, changeOf),
    closingPesewas: openingPesewas + movedPesewas,
  };
}

/** A reversal's text states no balance and is never trusted, but the next balance shows that the money left. */
function isProven({ trust, step }: DayText): boolean {
  return trust === "trusted" || (trust === "ignored" && step?.kind === "followed");
}

/** A wording may give no direction, and then the chain does. */
function changeOf({ changePesewas, step }: DayText): number {
  if (step?.kind !== "followed" || step.previousPesewas === null) return changePesewas ?? 0;
  return step.balancePesewas - step.previousPesewas;
}

/** The first balance that the owner ever entered already holds the day's earlier payments. */
function balanceBefore(first: BalanceStep, proven: readonly DayText[]): number {
  const earlier = proven.filter(({ step, sentAt }) => !step && sentAt <= first.at);
  return first.previousPesewas ?? first.balancePesewas - sumOf(earlier, changeOf);
}
