// Drizzle takes longer to build a query than SQLite takes to run it. The few that every request or
// purchase runs are therefore built once, with `sql.placeholder` where their values go.
import { fillPlaceholders, type Query, type SQL } from "drizzle-orm";
import type { Database } from "../shop";
import { type Read, read, toQuery } from "./transaction";

type Values = Record<string, string | number | null>;

export function compiledRead<Rows>(
  build: (db: Database) => Read<Rows>,
): (db: Database, values?: Values) => Read<Rows> {
  let built: ReturnType<Read["prepare"]> | undefined;
  return (db, values = {}) => {
    built ??= build(db).prepare();
    const query = filled(built.getQuery(), values);
    const mapResult = built.mapResult.bind(built);
    const rows: Read<Rows> = {
      prepare: () => ({ getQuery: () => query, mapResult }),
      // biome-ignore lint/suspicious/noThenProperty: it is awaited like any other query.
      then: (resolve, reject) =>
        read(db, { rows })
          .then((found) => found.rows)
          .then(resolve, reject),
    };
    return rows;
  };
}

export function compiledWrite(statement: SQL): (values: Values) => Query {
  const query = toQuery(statement);
  return (values) => filled(query, values);
}

function filled({ sql, params }: Query, values: Values): Query {
  return { sql, params: fillPlaceholders(params, values) };
}
