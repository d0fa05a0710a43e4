import { guestAccountId } from "#values/guests";
import type { BookRule } from "./rule";
import { byDay, unsliced } from "./slices";

const day = "date(created_at / 1000, 'unixepoch')";
const bucket = "iif(status = 'completed' and is_refunded, 'refunded', status)";

/** A table of totals, and the transfers that it sums. */
type Summed = { table: string; rows: string; isSummed: string };
const everyone: Summed = { table: "transfer_totals", rows: "transfers", isSummed: "true" };
const guests: Summed = {
  table: "guest_transfer_totals",
  rows: "guests' transfers",
  isSummed: `user_id = '${guestAccountId}'`,
};

/**
 * Compares the totals that reports read with the orders and transfers behind them. No single slice sees all the
 * rows behind an `ever` total, so a sliced check compares it with the daily totals, and those with the rows.
 */
export const reportRules: BookRule[] = [
  ...["count", "price_pesewas", "cost_pesewas"].flatMap(orderTotalRules),
  ...["count", "amount_pesewas"].flatMap((column) => transferTotalRules(column, everyone)),
];

export const commissionTotalRules: BookRule[] = orderTotalRules("commission_pesewas");

export const guestTotalRules: BookRule[] = ["count", "amount_pesewas"].flatMap((column) =>
  transferTotalRules(column, guests),
);

function orderTotalRules(column: string): BookRule[] {
  const totals = `select scope || ' ' || period || ' ' || subject || ' ' || standing, ${column} from order_totals
    where scope in ('shop', 'package', 'agent', 'charged')`;
  return [
    {
      ...figure(column, "orders"),
      slicing: byDay("orders"),
      found: ({ has }) => `${totals} and period != 'ever' and ${has("period")}`,
      expected: ({ hasTimestamp }) => `select case place.value
          when 1 then 'shop ' || ${day} || '  ' || ${bucket}
          when 2 then 'package ' || ${day} || ' ' || network || '/' || offer || ' sold'
          when 3 then 'agent ' || ${day} || ' ' || coalesce(store_id, user_id) || ' sold'
          else 'charged ' || ${day} || '  refunded'
        end, ${amountIn(column)}
        from orders cross join json_each('[1, 2, 3, 4]') as place where ${hasTimestamp("created_at")}
        and (place.value = 1 or (place.value = 4) = (${bucket} in ('rejected', 'refunded')))
        and (place.value != 4 or expected_cost_pesewas is not null)
        and (place.value != 3 or buyer_level in ('Agent', 'SuperAgent') or store_id is not null)`,
    },
    {
      ...figure(column, "orders"),
      slicing: unsliced,
      found: () => `${totals} and period = 'ever'`,
      expected: ({ isWhole }) =>
        isWhole
          ? `select 'shop ever  ' || ${bucket}, ${amountIn(column)} from orders`
          : `select 'shop ever  ' || standing, ${column} from order_totals where scope = 'shop' and period != 'ever'`,
    },
  ];
}

function transferTotalRules(column: string, { table, rows, isSummed }: Summed): BookRule[] {
  const totals = `select period || ' ' || kind, ${column} from ${table}`;
  return [
    {
      ...figure(column, rows),
      slicing: byDay("transfers"),
      found: ({ has }) => `${totals} where period != 'ever' and ${has("period")}`,
      expected: ({ hasTimestamp }) =>
        `select ${day} || ' ' || kind, ${amountIn(column)} from transfers where ${isSummed} and ${hasTimestamp("created_at")}`,
    },
    {
      ...figure(column, rows),
      slicing: unsliced,
      found: () => `${totals} where period = 'ever'`,
      expected: ({ isWhole }) =>
        isWhole
          ? `select 'ever ' || kind, ${amountIn(column)} from transfers where ${isSummed}`
          : `select 'ever ' || kind, ${column} from ${table} where period != 'ever'`,
    },
  ];
}

function figure(column: string, rows: string): Pick<BookRule, "describe" | "unit"> {
  return {
    describe: (subject) => `The report's ${column.replace("_pesewas", "")} of ${rows} for ${subject}`,
    unit: column === "count" ? "count" : "pesewas",
  };
}

/** What one row adds to that column of the totals. */
function amountIn(column: string): string {
  return column === "count" ? "1" : column;
}
