import { and, type Column, desc, or, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { type Page, searchWindowRows } from "#values/page";
import { type Read, read } from "./batch";
import { cursorBefore, type Dated, type Keyset } from "./paging";
import type { Database } from "./shop";

/** One page of a list, before any search. */
export interface List<Row> {
  table: SQLiteTable & { id: Column; createdAt: SQLiteColumn };
  filters: SQL | undefined;
  page: Keyset;
  rowsWhere(db: Database, where: SQL | undefined, page: Keyset): Read<Row[]>;
}

export interface Search {
  /** Up to four conditions that each lead to an index, since D1 allows five terms in a union. */
  keys: (SQL | undefined)[];
  /** Matches the search as free text. It may name the columns of `join`, which `rowsWhere` must join too. */
  text: SQL;
  join: SQL;
  /** True when the search is a code that only a key can match, so that a list need not look for it as text. */
  isCode?: SQL;
}

/** How many rows an export searches in one call: few enough that it holds no purchase up for long. */
const sliceRows = 10_000;

export async function readPage<Row extends Dated>(db: Database, list: List<Row>): Promise<Page<Row>> {
  const { filters, page, rowsWhere } = list;
  const { rows } = await read(db, { rows: rowsWhere(db, and(page.where, filters), page) });
  return page.toPage(rows);
}

/**
 * One page of a search over a table of any size. A key finds its rows however old they are. Free text has
 * no index, so a list looks for it only in the newest rows that pass the filters, and an export in all of them.
 */
export function searchPage<Row extends Dated>(
  db: Database,
  list: List<Row>,
  search: Search,
): Promise<Page<Row>> {
  return list.page.isForExport
    ? searchSlice(db, list, or(search.text, ...search.keys))
    : readPage(db, { ...list, filters: inKeysOrNewest(list, search) });
}

/** The matches among the next `sliceRows` rows. There may be none, and still a next page. */
export async function searchSlice<Row extends Dated>(
  db: Database,
  { table, filters, page, rowsWhere }: List<Row>,
  match: SQL | undefined,
): Promise<Page<Row>> {
  const sliceEnd = db
    .select({ at: sql<number>`${table.createdAt}` })
    .from(table)
    .where(and(page.where, filters))
    .orderBy(...page.orderBy)
    .limit(1)
    .offset(sliceRows);
  const inSlice = sql`${table.createdAt} >= coalesce(${sliceEnd}, 0)`;
  const { rows, ends } = await read(db, {
    rows: rowsWhere(db, and(page.where, inSlice, filters, unindexed(match)), page),
    ends: sliceEnd,
  });
  const found = page.toPage(rows);
  return { ...found, next: found.next ?? (ends[0] ? cursorBefore(ends[0].at) : null) };
}

function inKeysOrNewest(
  { table, filters, page }: List<unknown>,
  { keys, text, join, isCode = sql`false` }: Search,
): SQL {
  const { id, createdAt } = table;
  const onePage = sql`order by ${sql.join(page.orderBy, sql`, `)} limit ${page.limit}`;
  const pageOf = (rows: SQL | SQLiteTable, match: SQL | undefined): SQL =>
    sql`select id from (select ${id} from ${rows} where ${and(match, page.where)} ${onePage})`;
  const byKey = keys
    .filter((key) => key !== undefined)
    .map((key) => pageOf(table, and(key, unindexed(filters))));
  const newest = sql`(
    select ${id}, ${createdAt}, ${text} as is_match from ${table} ${join} where ${filters ?? sql`true`}
    order by ${desc(createdAt)}, ${desc(id)} limit iif(${isCode}, 0, ${searchWindowRows})) as ${table}`;
  const byText = pageOf(newest, sql`is_match`);
  return sql`${id} in (${sql.join([...byKey, byText], sql` union all `)})`;
}

/** The same condition, hidden from the planner, which might prefer its index to a better one. */
export function unindexed(condition: SQL | undefined): SQL | undefined {
  return condition && sql`(${condition}) is true`;
}
