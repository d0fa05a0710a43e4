import { type Column, type SQL, sql } from "drizzle-orm";
import { parseDay } from "#values/date-range";
import { dayMs, dayOf, nextMidnight } from "#values/dates";
import { invalid, ok, type Result } from "#values/result";

export interface Day {
  /** As `2026-03-05`. */
  name: string;
  start: number;
  /** The first instant of the next day. */
  end: number;
}

/** Today, unless a day is given. */
export function chooseDay(now: number, typed: string | undefined): Result<Day> {
  const parsed = parseDay("day", typed);
  if (!parsed.ok) return invalid("day", "Choose a day, such as 2026-03-05.");
  const start = parsed.value ?? nextMidnight(now) - dayMs;
  if (start > now) return invalid("day", "That day has not come yet. Choose today or an earlier day.");
  return ok({ name: dayOf(start), start, end: start + dayMs });
}

export function during({ start, end }: Day, at: Column | SQL): SQL {
  return sql`(${at} >= ${start} and ${at} < ${end})`;
}
