import { dayMs, dayOf } from "#values/dates";

/** From one day to another, both included. */
export interface Period {
  from: string;
  to: string;
}

export type PeriodName = "today" | "thisWeek" | "thisMonth" | "lastMonth";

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

/** That many days, oldest first, ending with today. */
export function lastDays(now: number, count: number): string[] {
  return Array.from({ length: count }, (_, place) => dayOf(now - (count - 1 - place) * dayMs));
}
