import { dayMs, nextMidnight } from "./dates";

export const comparisonNames = ["today", "week", "30-days", "this-month", "last-month"] as const;
export type ComparisonName = (typeof comparisonNames)[number];

/** From a midnight up to, and not including, `end`. */
export interface Stretch {
  start: number;
  end: number;
}

export interface Comparison {
  current: Stretch;
  /** While the current one is under way, this ends at the same point of its own course. */
  previous: Stretch;
}

/** Each end is the instant after `now`, so that an order placed at this very moment counts. */
export function comparisonAt(now: number, name: ComparisonName): Comparison {
  const end = now + 1;
  const date = new Date(now);
  const monthStart = (months: number): number => Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months);
  const lastDays = (count: number): Comparison => {
    const [start, shiftMs] = [nextMidnight(now) - count * dayMs, count * dayMs];
    return { current: { start, end }, previous: { start: start - shiftMs, end: end - shiftMs } };
  };
  const lastMonth = { start: monthStart(-1), end: monthStart(0) };
  switch (name) {
    case "today":
      return lastDays(1);
    case "week":
      return lastDays(7);
    case "30-days":
      return lastDays(30);
    case "this-month":
      return {
        current: { start: lastMonth.end, end },
        // Last month may be shorter than this one already is.
        previous: { ...lastMonth, end: Math.min(lastMonth.end, lastMonth.start + end - lastMonth.end) },
      };
    case "last-month":
      return { current: lastMonth, previous: { start: monthStart(-2), end: lastMonth.start } };
  }
}
