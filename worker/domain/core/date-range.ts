import { and, type Column, gte, lt, type SQL } from "drizzle-orm";
import { dayMs, startOfDay } from "#values/dates";
import { allOk, invalid, ok, type Result } from "#values/result";

/** Ghana days as `2026-03-05`, both included. An empty or missing end is open. */
export interface DateRange {
  from?: string | undefined;
  to?: string | undefined;
}

/** Matches the rows whose instant falls in the range. */
export function dateRange(column: Column, { from, to }: DateRange): Result<SQL | undefined> {
  const days = allOk({ first: parseDay("from", from), last: parseDay("to", to) });
  if (!days.ok) return days;
  const { first, last } = days.value;
  return ok(
    and(
      first === null ? undefined : gte(column, first),
      last === null ? undefined : lt(column, last + dayMs),
    ),
  );
}

export function parseDay(field: string, day: string | undefined): Result<number | null> {
  if (!day) return ok(null);
  const at = startOfDay(day);
  return at === undefined ? invalid(field, `The "${field}" date must be a day such as 2026-03-05.`) : ok(at);
}
