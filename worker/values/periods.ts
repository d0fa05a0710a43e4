import { type DateRange, parseDay } from "./date-range";
import { dayMs, dayOf } from "./dates";
import { allOk, invalid, ok, type Result } from "./result";

/** From one day to another, both included. */
export interface Period {
  from: string;
  to: string;
}

export type PeriodName = "today" | "thisWeek" | "thisMonth" | "lastMonth";

/** A quarter of a year, whose bars are still three pixels apart on a phone. A longer period goes by month. */
export const maxDaysCharted = 92;

/** Weeks start on Sunday. */
export function periodsAt(now: number): Record<PeriodName, Period> {
  const date = new Date(now);
  const today = dayOf(now);
  // `Date.UTC` carries month -1 into the year before, and takes day 0 as the last of the month before.
  const monthDay = (months: number, day: number): string =>
    dayOf(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months, day));
  return {
    today: { from: today, to: today },
    thisWeek: { from: dayOf(now - date.getUTCDay() * dayMs), to: today },
    thisMonth: { from: monthDay(0, 1), to: today },
    lastMonth: { from: monthDay(-1, 1), to: monthDay(0, 0) },
  };
}

/**
 * The one name under which a period is shown. Several can fit, as on a Sunday or the 1st of a month,
 * and then `preferred` wins if it is among them.
 */
export function nameOfPeriod(
  { from, to }: Period,
  periods: Record<PeriodName, Period>,
  preferred: string | null,
): string | undefined {
  const fitting = Object.entries(periods).filter(([, one]) => one.from === from && one.to === to);
  return (fitting.find(([name]) => name === preferred) ?? fitting[0])?.[0];
}

/** The end defaults to today, and the start to the first day of the end's month. */
export function parsePeriod(now: number, range: DateRange): Result<Period> {
  const days = allOk({ first: parseDay("from", range.from), last: parseDay("to", range.to) });
  if (!days.ok) return days;
  const to = dayOf(days.value.last ?? now);
  const from = range.from || `${to.slice(0, 7)}-01`;
  return from <= to ? ok({ from, to }) : invalid("from", "The period cannot start after it ends.");
}

/** That many days, oldest first, ending with today. */
export function lastDays(now: number, count: number): string[] {
  return Array.from({ length: count }, (_, index) => dayOf(now - (count - 1 - index) * dayMs));
}
