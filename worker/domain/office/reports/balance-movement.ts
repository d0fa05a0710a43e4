import type { supplierBalanceDays } from "#tables/fulfilment/delivery/totals";
import { sumOf } from "#values/money";

type BalanceDay = typeof supplierBalanceDays.$inferSelect;

/** A supplier's balance between two readings: opening + added − spent + unexplained = closing. */
export interface BalanceMovement {
  opening: { pesewas: number; at: number };
  closing: { pesewas: number; at: number };
  addedPesewas: number;
  /** By the shop's orders between the readings, less the charges that came back then. */
  spentPesewas: number;
  /** Below zero when less is left than the shop's orders explain. */
  unexplainedPesewas: number;
  /** Orders that were in flight or unknown at a reading could account for all that is unexplained. */
  isWithinMargin: boolean;
  /** The balance went unread for a day or more, and what happened to it then is among the unexplained. */
  hasGap: boolean;
}

/** `days` are one supplier's, oldest first. */
export function balanceMovement(days: readonly BalanceDay[]): BalanceMovement | null {
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last || first.openedAt === last.closedAt) return null;
  const addedPesewas = sumOf(days, (day) => day.addedPesewas);
  const spentPesewas = sumOf(days, (day) => day.spentPesewas);
  const unexplainedPesewas = last.closingPesewas - (first.openingPesewas + addedPesewas - spentPesewas);
  // What one day's closing reading puts out, the next day's opening puts back, so only funded days add to it.
  const margin =
    sumOf(days, (day) => (day === first || day.addedPesewas > 0 ? day.marginPesewas : 0)) +
    last.closingMarginPesewas;
  return {
    opening: { pesewas: first.openingPesewas, at: first.openedAt },
    closing: { pesewas: last.closingPesewas, at: last.closedAt },
    addedPesewas,
    spentPesewas,
    unexplainedPesewas,
    isWithinMargin: Math.abs(unexplainedPesewas) <= margin,
    hasGap: days.slice(1).some((day, place) => day.openedAt !== days[place]?.closedAt),
  };
}
