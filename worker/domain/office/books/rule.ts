// Each rule works one figure out in two independent ways. They are plain SQL on purpose:
// sharing code with what writes the books would share its mistakes.
import { type SQL, sql } from "drizzle-orm";
import type { Slice, Slicing } from "./slices";

export interface BookRule {
  describe(subject: string): string;
  unit: "pesewas" | "count";
  /** How to cut the rule's rows into slices. All the rows about one subject must fall in the same slice. */
  slicing: Slicing;
  /** Selects the columns `subject`, `found` and `expected`. */
  query(slice: Slice): SQL;
}

/** Compares two lists of `(subject, amount)` by their sums. A subject that one list lacks counts as zero there. */
export function compare(found: string, expected: string): SQL {
  return sql.raw(`
    with first (subject, amount) as (${found}), second (subject, amount) as (${expected})
    select subject, sum(found) as found, sum(expected) as expected from (
      select subject, amount as found, 0 as expected from first union all select subject, 0, amount from second
    ) group by subject`);
}
