// Each rule works one figure out in two independent ways. They are plain SQL on purpose:
// sharing code with what writes the books would share its mistakes.
import { type SQL, sql } from "drizzle-orm";
import type { Slice, Slicing } from "./slices";

/** Gives plain SQL for the rows of one slice. */
export type Query = (slice: Slice) => string;

export type BookRule = {
  describe(subject: string): string;
  unit: "pesewas" | "count";
  /** How to cut the rule's rows into slices. All the rows about one subject must fall in the same slice. */
  slicing: Slicing;
} /** Two lists of `(subject, amount)`, compared by their sums. A subject that one lacks counts as zero there. */ & (
  | { found: Query; expected: Query }
  /** One query that selects the columns `subject`, `found` and `expected`. */
  | { both: Query }
);

/** Selects `subject`, `found` and `expected` for each of the rule's subjects in the slice. */
export function figuresOf(rule: BookRule, slice: Slice): SQL {
  if ("both" in rule) return sql.raw(rule.both(slice));
  return sql.raw(`
    with first (subject, amount) as (${rule.found(slice)}), second (subject, amount) as (${rule.expected(slice)})
    select subject, sum(found) as found, sum(expected) as expected from (
      select subject, amount as found, 0 as expected from first union all select subject, 0, amount from second
    ) group by subject`);
}
