import { type Query, SQL } from "drizzle-orm";
import { SQLiteAsyncDialect } from "drizzle-orm/sqlite-core";
import type { Database } from "../shop";
import { isDatabaseFault } from "./retry";

/** A drizzle query that gives rows. Await a select to run it alone. Several, or a write, go through `read`. */
export interface Read<Rows = unknown> extends PromiseLike<Rows> {
  prepare(): { getQuery(): Query; mapResult(response: unknown, isFromBatch: boolean): unknown };
}
export type Reads = Record<string, Read>;
export type RowsOf<R extends Reads> = { [Name in keyof R]: Awaited<R[Name]> };

/** A drizzle insert, update or delete, a raw `sql` statement, or what `insertRows` makes. */
export type Write = SQL | Query | { toSQL(): Query };

const dialect = new SQLiteAsyncDialect();

/** Runs the reads in one round trip, over one consistent state. */
export function read<R extends Reads>(db: Database, reads: R): Promise<RowsOf<R>> {
  return commit(db, [], reads);
}

/** Runs the writes and then the reads as one transaction: all of them, or none. */
export async function commit<R extends Reads = Record<never, Read>>(
  db: Database,
  writes: readonly Write[],
  reads?: R,
): Promise<RowsOf<R>> {
  const [rows] = await commitMany(db, writes, [reads ?? {}]);
  return rows as RowsOf<R>;
}

/** As `commit`, for several sets of reads. A query that they share runs once. */
export async function commitMany(
  db: Database,
  writes: readonly Write[],
  readSets: readonly Reads[],
): Promise<RowsOf<Reads>[]> {
  const queries = writes.map(toQuery);
  const places = new Map<string, number>();
  const plans = readSets.map((reads) =>
    Object.entries(reads).map(([name, builder]) => {
      const prepared = builder.prepare();
      const query = withDistinctColumns(prepared.getQuery());
      const identity = JSON.stringify([query.sql, query.params]);
      const place = places.get(identity) ?? queries.push(query) - 1;
      places.set(identity, place);
      return { name, prepared, place };
    }),
  );
  const responses = queries.length > 0 ? await runBatch(db, queries) : [];
  return plans.map((plan) =>
    Object.fromEntries(
      plan.map(({ name, prepared, place }) => [name, prepared.mapResult(responses[place], true)]),
    ),
  );
}

async function runBatch({ $client, onChange }: Database, queries: Query[]): Promise<D1Result[]> {
  try {
    const responses = await $client.batch(
      queries.map(({ sql, params }) => $client.prepare(sql).bind(...params)),
    );
    onChange?.(tablesWrittenBy(queries.filter((_, place) => responses[place]?.meta.changes)));
    return responses;
  } catch (error) {
    if (isDatabaseFault(error)) onChange?.(tablesWrittenBy(queries));
    throw error;
  }
}

function tablesWrittenBy(queries: Query[]): string[] {
  return queries.flatMap(({ sql }) => /\b(?:into|update|delete from)\s+"?(\w+)/.exec(sql)?.[1] ?? []);
}

export function toQuery(write: Write): Query {
  if (write instanceof SQL) return dialect.sqlToQuery(write);
  return "toSQL" in write ? write.toSQL() : write;
}

// A D1 transaction returns rows as objects, so two columns of one name would collapse and shift every
// value after them. SQLite renames such columns in a subquery, and keeps its order.
function withDistinctColumns(query: Query): Query {
  return query.sql.startsWith("select") ? { ...query, sql: `select * from (${query.sql})` } : query;
}
