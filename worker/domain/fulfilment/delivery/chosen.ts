import { maxOrdersInMove } from "#domain/selling/orders";
import { invalid, ok, type Result, refuse } from "#values/result";

/** The rows that an admin ticked, each once, if one step can take that many. */
export function parseChosen(chosen: readonly string[]): Result<string[]> {
  const distinct = [...new Set(chosen)];
  if (distinct.length === 0) return invalid("references", "Select at least one order.");
  if (distinct.length <= maxOrdersInMove) return ok(distinct);
  return refuse("too_large", `Select at most ${maxOrdersInMove} orders at once.`);
}
