import { and, asc, type Column, desc, gte, lt, type SQL, sql } from "drizzle-orm";
import { type DateRange, parseDays } from "#values/date-range";
import { dayMs } from "#values/dates";
import { badCursor, exportPageSize, maxPageSize, type Page, type PageRequest } from "#values/page";
import { invalid, mapOk, ok, type Result } from "#values/result";
import type { Read } from "./transaction";

export interface Dated {
  createdAt: number;
  id: number | string;
}

export type { DateRange };

/** The parts of a query for one page, newest first, and the step that makes its rows a page. */
export interface Keyset {
  /** Put it before a range of dates: of two bounds on one column, SQLite starts from the first. */
  where: SQL | undefined;
  orderBy: SQL[];
  limit: number;
  isForExport: boolean;
  /** It leads from the cursor to newer rows. */
  isBackwards: boolean;
  toPage<Row extends Dated>(rows: Row[]): Page<Row>;
}

/** Pages by position, not by offset, so that page 1,000 costs what page 1 does. */
export function keyset(table: { createdAt: Column; id: Column }, request: PageRequest): Result<Keyset> {
  const { size, cursor } = request;
  const most = request.isForExport ? exportPageSize : maxPageSize;
  if (!Number.isInteger(size) || size < 1 || size > most) {
    return invalid("limit", `A page holds from 1 to ${most} rows.`);
  }
  const [, direction, at, id] = /^(older|newer)-(\d{1,15})-(\w{1,32})$/.exec(cursor ?? "") ?? [];
  if (cursor && !direction) return badCursor;
  const backwards = direction === "newer";
  const sort = backwards ? asc : desc;
  return ok({
    where: direction
      ? sql`(${table.createdAt}, ${table.id}) ${sql.raw(backwards ? ">" : "<")} (${Number(at)}, ${id})`
      : undefined,
    orderBy: [sort(table.createdAt), sort(table.id)],
    limit: size + 1,
    isForExport: request.isForExport === true,
    isBackwards: backwards,
    toPage(found) {
      const more = found.length > size;
      const rows = backwards ? found.slice(0, size).reverse() : found.slice(0, size);
      const [first, last] = [rows[0], rows.at(-1)];
      return {
        rows,
        next: last && (backwards || more) ? cursorAt("older", last) : null,
        previous: first && (backwards ? more : direction) ? cursorAt("newer", first) : null,
      };
    },
  });
}

/** A select that still lacks its conditions, order and limit. */
interface Select<Rows> {
  where(where: SQL | undefined): { orderBy(...order: SQL[]): { limit(limit: number): Read<Rows> } };
}

/** Finishes a select with its conditions, and with a page's order and limit. */
export function onPage<Rows>(select: Select<Rows>, where: SQL | undefined, page: Keyset): Read<Rows> {
  return select
    .where(where)
    .orderBy(...page.orderBy)
    .limit(page.limit);
}

export function cursorAt(direction: "older" | "newer", { createdAt, id }: Dated): string {
  return `${direction}-${createdAt}-${id}`;
}

/** Matches the rows whose instant falls in the range. */
export function dateRange(column: Column, range: DateRange): Result<SQL | undefined> {
  return mapOk(parseDays(range), ({ first, last }) =>
    and(
      first === null ? undefined : gte(column, first),
      last === null ? undefined : lt(column, last + dayMs),
    ),
  );
}
