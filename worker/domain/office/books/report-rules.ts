import { type BookRule, compare } from "./rule";
import { byDay, inOnePiece } from "./slices";

const day = "date(created_at / 1000, 'unixepoch')";

// No slice sees all the rows behind a total for `ever`, so in slices it is held against the days'
// totals, which are themselves held against the rows.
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
  const standing = "iif(status = 'completed' and is_refunded, 'refunded', status)";
  const scopes = "scope in ('shop', 'package', 'agent')";
  return [
    {
      describe,
      unit,
      slicing: byDay("orders"),
      query: ({ has, hasInstant }) =>
        compare(
          `${totals} where ${scopes} and period != 'ever' and ${has("period")}`,
          `select case place.value
            when 1 then 'shop ' || ${day} || '  ' || ${standing}
            when 2 then 'package ' || ${day} || ' ' || network || '/' || offer || ' sold'
            else 'agent ' || ${day} || ' ' || user_id || ' sold'
          end, ${amount}
          from orders cross join json_each('[1, 2, 3]') as place where ${hasInstant("created_at")}
          and (place.value = 1 or ${standing} not in ('rejected', 'refunded'))
          and (place.value != 3 or buyer_level in ('Agent', 'SuperAgent'))`,
        ),
    },
    {
      describe,
      unit,
      slicing: inOnePiece,
      query: ({ isWhole }) =>
        compare(
          `${totals} where ${scopes} and period = 'ever'`,
          isWhole
            ? `select 'shop ever  ' || ${standing}, ${amount} from orders`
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
      query: ({ has, hasInstant }) =>
        compare(
          `${totals} where period != 'ever' and ${has("period")}`,
          `select ${day} || ' ' || kind, ${amount} from transfers where ${hasInstant("created_at")}`,
        ),
    },
    {
      describe,
      unit,
      slicing: inOnePiece,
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

/** The totals that reports read, held against the orders and transfers behind them. */
export const reportRules: BookRule[] = [...orderTotalRules, ...transferTotalRules];
