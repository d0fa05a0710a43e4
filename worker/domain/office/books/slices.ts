// A slice is a range of the key that a rule compares by. Both sides of a comparison are read in one
// transaction, so sales made between two slices cannot skew either. Together the ranges cover every key.
import { type SQL, sql } from "drizzle-orm";
import { nextMidnight } from "#values/dates";

/** A slice of the books. Each method returns the SQL condition that a column's value is inside it. */
export interface Slice {
  isWhole: boolean;
  has(column: string): string;
  /** For a column whose values are a key, or a key with a slash and a number after it. */
  hasNumbered(column: string): string;
  /** For a timestamp column, in a slice whose keys are days. */
  hasTimestamp(column: string): string;
}

/** Selects the last key of the next slice of about `rows` rows, or null if that slice takes all the rest. */
export type Slicing = (after: string, rows: number) => SQL;

export const whole: Slice = {
  isWhole: true,
  has: () => "true",
  hasNumbered: () => "true",
  hasTimestamp: () => "true",
};

/** The keys above `after`, up to and including `last`. An empty `after` or a null `last` is unbounded. */
export function slice(after: string, last: string | null): Slice {
  const range = (start: string, end: string): string =>
    `(${after === "" ? "true" : start} and ${last === null ? "true" : end})`;
  return {
    isWhole: false,
    has: (column) => range(`${column} > ${quoted(after)}`, `${column} <= ${quoted(last ?? "")}`),
    // A slash sorts before every character of a key, and a tilde after every digit.
    hasNumbered: (column) =>
      range(`${column} > ${quoted(`${after}/~`)}`, `${column} <= ${quoted(`${last}/~`)}`),
    hasTimestamp: (column) => range(`${column} >= ${endOf(after)}`, `${column} < ${endOf(last ?? "")}`),
  };
}

/** Slices by key. Each column is an indexed `table.column`; the first to reach `rows` rows ends the slice. */
export function byKeys(...columns: string[]): Slicing {
  return (after, rows) => {
    const ends = columns.map(
      (column) => `select (select ${column} from ${column.split(".")[0]} where ${column} > ${quoted(after)}
        order by ${column} limit 1 offset ${rows - 1}) as last`,
    );
    return sql.raw(`select min(last) from (${ends.join(" union all ")})`);
  };
}

export function byDay(table: string): Slicing {
  return (after, rows) =>
    sql.raw(`select date(created_at / 1000, 'unixepoch') from ${table}
      where ${slice(after, null).hasTimestamp("created_at")} order by created_at limit 1 offset ${rows - 1}`);
}

export const unsliced: Slicing = () => sql`select null`;

function endOf(day: string): number {
  return nextMidnight(Date.parse(day));
}

function quoted(key: string): string {
  return `'${key.replaceAll("'", "''")}'`;
}
