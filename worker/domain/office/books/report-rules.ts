import { type BookRule, compare } from "./rule";
import { byDay, unsliced } from "./slices";

const day = "date(created_at / 1000, 'unixepoch')";

// No single slice sees all the rows behind an `ever` total. So a sliced check compares that total with the
// daily totals, which another rule compares with the rows.
const orderTotalRules = (
  [
    ["count", "1", "count"],
    ["price_pesewas", "price_pesewas", "pesewas"],
    ["cost_pesewas", "cost_pesewas", "pesewas"],
  ] as const
).flatMap(([column, amount, unit]): BookRule[] => {
  const describe = (subject: string): string =>
    `The report's ${column.replace("_pesewas", "")} of orders for ${subject}`;
  const totals = `select scope || ' ' || period || ' ' || subject || ' ' || standing, ${column} from order_totals`;
  const bucket = "iif(status = 'completed' and is_refunded, 'refunded', status)";
  const scopes = "scope in ('shop', 'package', 'agent')";
  return [
    {
      describe,
      unit,
      slicing: byDay("orders"),
      query: ({ has, hasTimestamp }) =>
        compare(
          `${totals} where ${scopes} and period != 'ever' and ${has("period")}`,
          `select case place.value
            when 1 then 'shop ' || ${day} || '  ' || ${bucket}
            when 2 then 'package ' || ${day} || ' ' || network || '/' || offer || ' sold'
            else 'agent ' || ${day} || ' ' || user_id || ' sold'
          end, ${amount}
          from orders cross join json_each('[1, 2, 3]') as place where ${hasTimestamp("created_at")}
          and (place.value = 1 or ${bucket} not in ('rejected', 'refunded'))
          and (place.value != 3 or buyer_level in ('Agent', 'SuperAgent'))`,
        ),
    },
    {
      describe,
      unit,
      slicing: unsliced,
      query: ({ isWhole }) =>
        compare(
          `${totals} where ${scopes} and period = 'ever'`,
          isWhole
            ? `select 'shop ever  ' || ${bucket}, ${amount} from orders`
            : `select 'shop ever  ' || standing, ${column} from order_totals where scope = 'shop' and period != 'ever'`,
        ),
    },
  ];
});

const transferTotalRules = (
  [
    ["count", "1", "count"],
    ["amount_pesewas", "amount_pesewas", "pesewas"],
  ] as const
).flatMap(([column, amount, unit]): BookRule[] => {
  const describe = (subject: string): string =>
    `The report's ${column.replace("_pesewas", "")} of transfers for ${subject}`;
  const totals = `select period || ' ' || kind, ${column} from transfer_totals`;
  return [
    {
      describe,
      unit,
      slicing: byDay("transfers"),
      query: ({ has, hasTimestamp }) =>
        compare(
          `${totals} where period != 'ever' and ${has("period")}`,
          `select ${day} || ' ' || kind, ${amount} from transfers where ${hasTimestamp("created_at")}`,
        ),
    },
    {
      describe,
      unit,
      slicing: unsliced,
      query: ({ isWhole }) =>
        compare(
          `${totals} where period = 'ever'`,
          isWhole
            ? `select 'ever ' || kind, ${amount} from transfers`
            : `select 'ever ' || kind, ${column} from transfer_totals where period != 'ever'`,
        ),
    },
  ];
});

/** Compares the totals that reports read with the orders and transfers behind them. */
export const reportRules: BookRule[] = [...orderTotalRules, ...transferTotalRules];
