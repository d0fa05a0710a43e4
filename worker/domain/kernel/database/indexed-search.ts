import { and, type Column, or, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { maxExportRows, type Page, type PageRequest, searchWindowRows } from "#values/page";
import { allOk, mapOk, type Result } from "#values/result";
import type { Database } from "../shop";
import { cursorAt, type Dated, type DateRange, dateRange, type Keyset, keyset } from "./paging";
import { type Read, read } from "./transaction";

/** One page of a list, before any search. */
export interface List<Row> {
  table: SQLiteTable & { id: Column; createdAt: SQLiteColumn };
  filters: SQL | undefined;
  page: Keyset;
  rowsWhere(db: Database, where: SQL | undefined, page: Keyset): Read<Row[]>;
}

export interface Search {
  /** Conditions that each lead to an index. With `shortlists`, four at most: D1 allows five terms in a union. */
  keys: SQL[];
  /** Queries that each select a limited number of the rows that `text` matches, at any age. */
  shortlists?: SQL[];
  /** Matches the search as free text. Undefined when only a key can match, as with a whole reference. */
  text: SQL | undefined;
  /** A table whose columns `text` names. `rowsWhere` must join it too. */
  join?: SQL;
}

/** How many rows an export searches in one call: few enough that it holds no purchase up for long. */
const sliceRows = 10_000;

/** The page and the dates that a request asks for. `filters` says where the dates go among the conditions. */
export function parseList<Row>(
  table: List<Row>["table"],
  request: PageRequest & DateRange,
  rowsWhere: List<Row>["rowsWhere"],
  filters = (dates: SQL | undefined): SQL | undefined => dates,
): Result<List<Row>> {
  const parsed = allOk({ page: keyset(table, request), dates: dateRange(table.createdAt, request) });
  return mapOk(parsed, ({ page, dates }) => ({ table, page, filters: filters(dates), rowsWhere }));
}

/** `where` picks the page's rows, when there is a quicker way than the list's filters. */
export async function readPage<Row extends Dated>(
  db: Database,
  list: List<Row>,
  where = list.filters,
): Promise<Page<Row>> {
  const { page, rowsWhere } = list;
  const rows = await rowsWhere(db, and(page.where, where), page);
  return withLengthChecked(page, page.toPage(rows), rowAt(db, list, maxExportRows + 1));
}

/** One page of a list that no one index holds in order. Each part has an index that does. At most five parts. */
export async function mergePage<Row extends Dated>(
  db: Database,
  { table, page, rowsWhere }: List<Row>,
  parts: { from: SQL; where: SQL | undefined }[],
): Promise<Page<Row>> {
  const selects = parts.map(
    ({ from, where }) => sql`select ${table.id} from ${from} where ${and(page.where, where) ?? sql`true`}`,
  );
  const order = sql.join(page.orderBy, sql`, `);
  const pages = selects.map(
    (select) => sql`select id from (${select} order by ${order} limit ${page.limit})`,
  );
  const found = page.toPage(await rowsWhere(db, sql`${table.id} in (${unionOf(pages)})`, page));
  const all = db.select({ id: sql`id` }).from(sql`(${unionOf(selects)})`);
  return withLengthChecked(page, found, all.limit(1).offset(maxExportRows));
}

/**
 * One page of a search over a table of any size. A key finds its rows however old they are. Free text has no
 * index, so a page looks for it in the next `searchWindowRows` rows and says where it stopped. An export goes on.
 */
export async function searchPage<Row extends Dated>(
  db: Database,
  list: List<Row>,
  { keys, shortlists = [], text, join = sql`` }: Search,
): Promise<Page<Row>> {
  const { table, filters, page } = list;
  const order = sql.join(page.orderBy, sql`, `);
  const pageOf = (rows: SQL | SQLiteTable, match?: SQL): SQL =>
    sql`select id from (select ${table.id} from ${rows} where ${and(page.where, match) ?? sql`true`}
      order by ${order} limit ${page.limit})`;
  const inAny = (pages: SQL[]): SQL => sql`${table.id} in (${unionOf(pages)})`;
  const byKey = [
    ...keys.map((key) => pageOf(table, and(key, unindexed(filters)))),
    ...shortlists.map((rows) => pageOf(sql`(${rows}) as ${table}`)),
  ];
  if (!text) return readPage(db, { ...list, filters: and(or(...keys), unindexed(filters)) }, inAny(byKey));
  if (page.isForExport) return searchSlice(db, list, or(text, ...keys));

  const window = sql`(select ${table.id}, ${table.createdAt}, ${text} as is_match from ${table} ${join}
    where ${and(page.where, filters) ?? sql`true`} order by ${order} limit ${searchWindowRows}) as ${table}`;
  const { rows, ends } = await read(db, {
    rows: list.rowsWhere(db, inAny([...byKey, pageOf(window, sql`is_match`)]), page),
    ends: rowAt(db, list, searchWindowRows),
  });
  const [found, last] = [page.toPage(rows), ends[0]];
  if (!last) return found;
  // Going back over a stretch with few matches must not end short of the newest row.
  if (page.isBackwards)
    return found.rows.length < page.limit - 1 ? { ...found, previous: cursorAt("newer", last) } : found;
  return found.next ? found : { ...found, cutOff: { at: last.createdAt, cursor: cursorAt("older", last) } };
}

/** The matches among the next `sliceRows` rows, in one call. There may be none, and still a next page. */
async function searchSlice<Row extends Dated>(
  db: Database,
  list: List<Row>,
  match: SQL | undefined,
): Promise<Page<Row>> {
  const { table, filters, page, rowsWhere } = list;
  const last = rowAt(db, list, sliceRows);
  const inSlice = sql`${table.createdAt} >= coalesce((select created_at from ${last}), 0)`;
  const { rows, ends } = await read(db, {
    rows: rowsWhere(db, and(page.where, inSlice, filters, unindexed(match)), page),
    ends: last,
  });
  const found = page.toPage(rows);
  const rest = ends[0] ? cursorAt("older", { createdAt: ends[0].createdAt, id: 0 }) : null;
  return withLengthChecked(page, { ...found, next: found.next ?? rest }, rowAt(db, list, maxExportRows + 1));
}

/** Marks the first page of an export that has more rows to read than one request can. Only then is `beyond` run. */
async function withLengthChecked<Row>(
  page: Keyset,
  found: Page<Row>,
  beyond: Read<unknown[]>,
): Promise<Page<Row>> {
  if (!page.isForExport || page.where || !found.next) return found;
  return (await beyond).length > 0 ? { ...found, isTooLong: true } : found;
}

function unionOf(selects: SQL[]): SQL {
  return sql.join(selects, sql` union all `);
}

/** The row that is so many into the list from the page's start, if there is one. */
function rowAt(db: Database, { table, filters, page }: List<unknown>, place: number): Read<Dated[]> {
  return db
    .select({ createdAt: sql<number>`${table.createdAt}`, id: sql<Dated["id"]>`${table.id}` })
    .from(table)
    .where(and(page.where, filters))
    .orderBy(...page.orderBy)
    .limit(1)
    .offset(place - 1);
}

/** The same condition, hidden from the planner, which might prefer its index to a better one. */
export function unindexed(condition: SQL | undefined): SQL | undefined {
  return condition && sql`(${condition}) is true`;
}
