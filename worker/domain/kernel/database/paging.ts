import { asc, type Column, desc, type SQL, sql } from "drizzle-orm";
import { badCursor, exportPageSize, maxPageSize, type Page, type PageRequest } from "#values/page";
import { invalid, ok, type Result } from "#values/result";

export interface Dated {
  createdAt: number;
  id: number | string;
}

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

export function cursorAt(direction: "older" | "newer", { createdAt, id }: Dated): string {
  return `${direction}-${createdAt}-${id}`;
}
