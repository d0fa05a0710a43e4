// A slice is a range of the key that a rule compares by. Both sides of each comparison are read in
// one batch, so trade between two slices cannot skew either, and the ranges leave no key out.
import { type SQL, sql } from "drizzle-orm";
import { nextMidnight } from "#values/dates";

/** A part of the books, as SQL conditions on a column. */
export interface Part {
  isWhole: boolean;
  has(column: string): string;
  /** For a column whose values are a key, or a key with a slash and a number after it. */
  hasNumbered(column: string): string;
  /** For a part whose keys are days. */
  hasInstant(column: string): string;
}

/** Gives the key that ends a slice of about `rows` rows, or null if that is all the rest. */
export type Slicing = (after: string, rows: number) => SQL;

export const whole: Part = {
  isWhole: true,
  has: () => "true",
  hasNumbered: () => "true",
  hasInstant: () => "true",
};

/** The keys past `after`, up to and with `last`. An empty `after` and a null `last` are open ends. */
export function slice(after: string, last: string | null): Part {
  const range = (start: string, end: string): string =>
    `(${after === "" ? "true" : start} and ${last === null ? "true" : end})`;
  return {
    isWhole: false,
    has: (column) => range(`${column} > ${quoted(after)}`, `${column} <= ${quoted(last ?? "")}`),
    // A slash sorts before every character of a key, and a tilde after every digit.
    hasNumbered: (column) =>
      range(`${column} > ${quoted(`${after}/~`)}`, `${column} <= ${quoted(`${last}/~`)}`),
    hasInstant: (column) => range(`${column} >= ${endOf(after)}`, `${column} < ${endOf(last ?? "")}`),
  };
}

/** Each column is an indexed `table.column`. The one that fills a slice first ends it. */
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
      where ${slice(after, null).hasInstant("created_at")} order by created_at limit 1 offset ${rows - 1}`);
}

export const inOnePiece: Slicing = () => sql`select null`;

function endOf(day: string): number {
  return nextMidnight(Date.parse(day));
}

function quoted(key: string): string {
  return `'${key.replaceAll("'", "''")}'`;
}
