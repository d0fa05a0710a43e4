import type { BookRule } from "./rule";
import { unsliced } from "./slices";

const isBought = "counted_as in ('delivered', 'open')";
const cost = "coalesce(expected_cost_pesewas, cost_pesewas)";

/**
 * Compares the supplier report's totals with the attempts behind them. No index finds one day's attempts, so
 * only a whole recount does that. A sliced check looks for a total below zero.
 */
export const supplierRules: BookRule[] = [
  supplierRule("count", {
    delivered: "counted_as = 'delivered'",
    failed: "counted_as = 'failed'",
    open: "counted_as = 'open'",
    unknown: "counted_as = 'unknown'",
  }),
  supplierRule("pesewas", {
    charged_pesewas: `iif(${isBought}, coalesce(charge_pesewas, 0), 0)`,
    estimated_pesewas: `iif(${isBought} and charge_pesewas is null, ${cost}, 0)`,
    unknown_pesewas: `iif(counted_as = 'unknown', coalesce(charge_pesewas, ${cost}), 0)`,
  }),
];

/** `figures` has what one attempt adds to each column of the totals. */
function supplierRule(unit: BookRule["unit"], figures: Record<string, string>): BookRule {
  const columns = Object.keys(figures);
  const names = JSON.stringify(columns.map((column) => column.replace("_pesewas", "")));
  const eachFigure = (rows: string, figure: (column: string) => string): string => `
    select figure.value || ' at ' || supplier || ' on ' || day,
      case figure.key ${columns.map((column, place) => `when ${place} then ${figure(column)}`).join(" ")} end
    from ${rows} cross join json_each('${names}') as figure`;
  const recounted = `(
    select attempts.supplier, date(attempts.created_at / 1000, 'unixepoch') as day,
      ${columns.map((column) => `sum(${figures[column]}) as ${column}`).join(", ")}
    from attempts cross join orders on orders.reference = order_reference where counted_as is not null group by 1, 2)`;
  return {
    describe: (subject) => `The supplier report's ${unit === "count" ? "count of" : "amount"} ${subject}`,
    unit,
    slicing: unsliced,
    found: () => eachFigure("supplier_totals", (column) => column),
    expected: ({ isWhole }) =>
      isWhole
        ? eachFigure(recounted, (column) => column)
        : eachFigure("supplier_totals", (column) => `max(0, ${column})`),
  };
}
