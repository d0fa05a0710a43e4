// D1 binds at most 100 values to a statement, so many rows travel as one JSON value.
import { type Column, getTableColumns, getTableName, type Query, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";

/** D1 refuses a value over 2 MB, and a character takes up to three bytes. */
const maxJsonLength = 650_000;

/** Inserts any number of rows in one statement. `onConflict` is an SQL clause, never user text. */
export function insertRows<Table extends SQLiteTable>(
  table: Table,
  rows: readonly Table["$inferInsert"][],
  onConflict = "",
): Query[] {
  if (rows.length === 0) return [];
  const columns: [string, Column][] = Object.entries(getTableColumns(table));
  const names = columns.map(([, column]) => `"${column.name}"`).join(", ");
  const picks = columns.map((_, place) => `value ->> ${place}`).join(", ");
  const values = rows.map((row: Record<string, unknown>) =>
    columns.map(([key, column]) => {
      const value = row[key] ?? column.default ?? null;
      return value === null ? null : column.mapToDriverValue(value);
    }),
  );
  const text = `insert into "${getTableName(table)}" (${names}) select ${picks} from json_each(?) where true ${onConflict}`;
  return jsonChunks(values).map((json) => ({ sql: text, params: [json] }));
}

/** The rows as JSON arrays that D1 will take: none for no rows, and nearly always one. */
export function jsonChunks(rows: readonly unknown[]): string[] {
  if (rows.length === 0) return [];
  const json = JSON.stringify(rows);
  if (json.length <= maxJsonLength || rows.length === 1) return [json];
  const half = Math.ceil(rows.length / 2);
  return [...jsonChunks(rows.slice(0, half)), ...jsonChunks(rows.slice(half))];
}

/** `column IN (…)` for a list of any length. */
export function among(column: Column, values: readonly (string | number)[]): SQL {
  return sql`${column} in (select value from json_each(${JSON.stringify(values)}))`;
}

/** A `CHECK` that a text column holds one of the values. */
export function oneOf(column: Column, values: readonly string[]): SQL {
  return sql`${column} in (${sql.raw(values.map((value) => `'${value}'`).join(", "))})`;
}
