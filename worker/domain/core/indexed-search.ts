import { and, type Column, desc, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { searchWindowRows } from "#values/page";
import type { Keyset } from "./paging";

export interface IndexedSearch {
  table: SQLiteTable & { id: Column; createdAt: Column };
  /** Up to four conditions that each lead to an index, since D1 allows five terms in a union. */
  keys: (SQL | undefined)[];
  /** Matches the search as free text. It may name the columns of `join`. */
  text: SQL;
  join: SQL;
  /** The list's other filters. */
  filters: SQL | undefined;
  page: Keyset;
}

/**
 * Matches one page of a search over a table of any size. A key finds its rows however old they
 * are. Free text has no index, so it is looked for only in the newest rows that pass the filters.
 */
export function indexedSearch({ table, keys, text, join, filters, page }: IndexedSearch): SQL {
  const { id, createdAt } = table;
  const onePage = sql`order by ${sql.join(page.orderBy, sql`, `)} limit ${page.limit}`;
  const pageOf = (rows: SQL | SQLiteTable, match: SQL | undefined): SQL =>
    sql`select id from (select ${id} from ${rows} where ${and(match, page.where)} ${onePage})`;
  const byKey = keys
    .filter((key) => key !== undefined)
    .map((key) => pageOf(table, and(key, unindexed(filters))));
  const newest = sql`(
    select ${id}, ${createdAt}, ${text} as is_match from ${table} ${join} where ${filters ?? sql`true`}
    order by ${desc(createdAt)}, ${desc(id)} limit ${searchWindowRows}) as ${table}`;
  const byText = pageOf(newest, sql`is_match`);
  return sql`${id} in (${sql.join([...byKey, byText], sql` union all `)})`;
}

/** The same condition, hidden from the planner, which might prefer its index to a better one. */
export function unindexed(condition: SQL | undefined): SQL | undefined {
  return condition && sql`(${condition}) is true`;
}
