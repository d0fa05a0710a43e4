import { eq, type SQL } from "drizzle-orm";
import { among, cleanReference } from "#domain/kernel";
import { maxOrdersInMove, orders } from "#domain/selling/orders";
import { invalid, ok, type Result, refuse } from "#values/result";

/** The orders that an admin ticked, or the next ones of a lot that can take the step. */
export type Choice = { references: string[] } | { lot: string };

export function whereChosen(choice: Choice): SQL {
  return "lot" in choice
    ? eq(orders.lot, cleanReference(choice.lot))
    : among(orders.reference, choice.references);
}

/** The rows that an admin ticked, each once, if one step can take that many. */
export function parseChosen(chosen: readonly string[]): Result<string[]> {
  const distinct = [...new Set(chosen)];
  if (distinct.length === 0) return invalid("references", "Select at least one order.");
  if (distinct.length <= maxOrdersInMove) return ok(distinct);
  return refuse("too_large", `Select at most ${maxOrdersInMove} orders at once.`);
}
