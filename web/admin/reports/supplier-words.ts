import type { BalanceMovement, SupplierFigures } from "#domain/office/reports";
import { hourMs, minuteMs } from "#values/dates";
import { formatCedis } from "#values/money";

/** `12 delivered, 1 refused or failed`, leaving out what there is none of. */
export function describeOutcomes({ delivered, failed, open, unknown }: SupplierFigures): string {
  const counts = { delivered, "refused or failed": failed, open, unknown };
  return Object.entries(counts)
    .flatMap(([outcome, count]) => (count > 0 ? `${count.toLocaleString("en")} ${outcome}` : []))
    .join(", ");
}

/** How much of the spend is known, and how much is taken from the shop's own costs. */
export function describeSpend({ chargedPesewas, estimatedPesewas }: SupplierFigures): string {
  if (estimatedPesewas === 0) return chargedPesewas === 0 ? "" : "All as charged";
  if (chargedPesewas === 0) return "All at your cost on record";
  return `${formatCedis(chargedPesewas)} as charged, ${formatCedis(estimatedPesewas)} at your cost on record`;
}

/** `45 s`, `12 min` or `3.5 h` */
export function formatSpeed(ms: number): string {
  if (ms < 100_000) return `${Math.round(ms / 1000)} s`;
  return ms < 100 * minuteMs ? `${Math.round(ms / minuteMs)} min` : `${(ms / hourMs).toFixed(1)} h`;
}

/** What the shop's orders and the money added leave unexplained, in a few words. */
export function describeDifference({ unexplainedPesewas, isWithinMargin }: BalanceMovement): string {
  if (unexplainedPesewas === 0) return "Adds up";
  const amount = `${formatCedis(Math.abs(unexplainedPesewas))} ${unexplainedPesewas < 0 ? "less" : "more"}`;
  return isWithinMargin ? `${amount}, with orders under way` : `${amount} than expected`;
}

/** The likely cause of a difference. None of them need be a fault, so it is never worded as one. */
export function explainDifference(balance: BalanceMovement, isEstimated: boolean): string {
  if (balance.unexplainedPesewas === 0) return "The shop's orders and what was added explain every pesewa.";
  if (balance.isWithinMargin)
    return "Orders that were in flight or unknown at a reading can account for this. It evens out once they are settled.";
  if (balance.hasGap) return "The balance went unread on some of these days, and may have moved then.";
  const isLess = balance.unexplainedPesewas < 0;
  const cause = isLess
    ? "The account may have been used outside the shop, or a failed order not yet paid back."
    : "The supplier may have paid back an order that the shop has not yet heard failed.";
  return isEstimated
    ? `${cause} Or its prices are ${isLess ? "above" : "below"} your costs on record.`
    : cause;
}
