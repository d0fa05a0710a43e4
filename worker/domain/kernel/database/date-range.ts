import { and, type Column, gte, lt, type SQL } from "drizzle-orm";
import { type DateRange, parseDays } from "#values/date-range";
import { dayMs } from "#values/dates";
import { mapOk, type Result } from "#values/result";

export type { DateRange };

/** Matches the rows whose instant falls in the range. */
export function dateRange(column: Column, range: DateRange): Result<SQL | undefined> {
  return mapOk(parseDays(range), ({ first, last }) =>
    and(
      first === null ? undefined : gte(column, first),
      last === null ? undefined : lt(column, last + dayMs),
    ),
  );
}
