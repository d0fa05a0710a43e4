import { startOfDay } from "./dates";
import { allOk, invalid, ok, type Result } from "./result";

/** Ghana days as `2026-03-05`, both included. An empty or missing end is open. */
export interface DateRange {
  from?: string | undefined;
  to?: string | undefined;
}

/** The instant at which each of the two days starts, or null for an open end. */
export function parseDays({ from, to }: DateRange): Result<{ first: number | null; last: number | null }> {
  const days = allOk({ first: parseDay("from", from), last: parseDay("to", to) });
  const isBackwards = days.ok && from && to && from > to;
  return isBackwards ? invalid("from", "From is after To.") : days;
}

export function parseDay(field: string, day: string | undefined): Result<number | null> {
  if (!day) return ok(null);
  const at = startOfDay(day);
  return at === undefined ? invalid(field, `The "${field}" date must be a day such as 2026-03-05.`) : ok(at);
}
