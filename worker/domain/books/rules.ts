// Each rule works one figure out in two independent ways. They are plain SQL on purpose:
// sharing code with what writes the books would share its mistakes.
import { type SQL, sql } from "drizzle-orm";

export interface BookRule {
  describe(subject: string): string;
  unit: "pesewas" | "count";
  /** Gives `subject`, `found` and `expected`. */
  query: SQL;
}

const change =
  "(iif(to_account = 'wallet', amount_pesewas, 0) - iif(from_account = 'wallet', amount_pesewas, 0))";
const day = "date(created_at / 1000, 'unixepoch')";

/** Compares two lists of `(subject, amount)` by their sums. A subject that one list lacks counts as zero there. */
function compare(found: string, expected: string): SQL {
  return sql.raw(`
    with first (subject, amount) as (${found}), second (subject, amount) as (${expected})
    select subject, sum(found) as found, sum(expected) as expected from (
      select subject, amount as found, 0 as expected from first union all select subject, 0, amount from second
    ) group by subject`);
}

/** Transfers of a kind, by cause and user, so that money in the wrong wallet shows too. */
function transfersOf(kind: string): string {
  return `select cause || ' of user ' || user_id, amount_pesewas from transfers where kind = '${kind}'`;
}

const orderTotalRules = (
  [
    ["count", "1", "count"],
    ["price_pesewas", "price_pesewas", "pesewas"],
    ["cost_pesewas", "cost_pesewas", "pesewas"],
  ] as const
).map(
  ([column, amount, unit]): BookRule => ({
    describe: (subject) => `The report's ${column.replace("_pesewas", "")} of orders for ${subject}`,
    unit,
    query: compare(
      `select scope || ' ' || period || ' ' || subject || ' ' || standing, ${column} from order_totals`,
      `select case place.value
          when 1 then 'shop ever '
          when 2 then 'shop ' || ${day} || ' '
          when 3 then 'package ' || ${day} || ' ' || network || '/' || offer
          else 'buyer ' || ${day} || ' ' || user_id
        end || ' ' || iif(status = 'completed' and is_refunded, 'refunded', status), ${amount}
        from orders, json_each('[1, 2, 3, 4]') as place`,
    ),
  }),
);

const transferTotalRules = (
  [
    ["count", "1", "count"],
    ["amount_pesewas", "amount_pesewas", "pesewas"],
  ] as const
).map(
  ([column, amount, unit]): BookRule => ({
    describe: (subject) => `The report's ${column.replace("_pesewas", "")} of transfers for ${subject}`,
    unit,
    query: compare(
      `select period || ' ' || kind, ${column} from transfer_totals`,
      `select iif(place.value, 'ever', ${day}) || ' ' || kind, ${amount} from transfers, json_each('[0, 1]') as place`,
    ),
  }),
);

const paymentRules = (
  [
    ["credit", "card_payment", "credited_pesewas"],
    ["fee", "card_fee", "kept_fee_pesewas"],
    ["reversal", "card_reversal", "taken_back_pesewas"],
    ["loss", "card_loss", "lost_pesewas"],
  ] as const
).map(
  ([name, kind, column]): BookRule => ({
    describe: (payment) => `The ${name} for payment ${payment}`,
    unit: "pesewas",
    query: compare(transfersOf(kind), `select reference || ' of user ' || user_id, ${column} from payments`),
  }),
);

export const bookRules: BookRule[] = [
  {
    describe: (username) => `The balance of ${username}`,
    unit: "pesewas",
    query: compare(
      "select username, balance_pesewas from users",
      `select username, ${change} from transfers join users on users.id = user_id`,
    ),
  },
  {
    describe: (id) => `The balance recorded after transfer ${id}`,
    unit: "pesewas",
    query: sql.raw(`select id as subject, balance_after_pesewas as found,
      sum(${change}) over (partition by user_id order by id) as expected from transfers`),
  },
  {
    describe: (lot) => `The charge for lot ${lot}`,
    unit: "pesewas",
    query: compare(
      transfersOf("purchase"),
      "select lot || ' of user ' || user_id, price_pesewas from orders",
    ),
  },
  {
    describe: (order) => `The refund for order ${order}`,
    unit: "pesewas",
    query: compare(
      transfersOf("refund"),
      "select reference || ' of user ' || user_id, price_pesewas from orders where status = 'rejected' or is_refunded",
    ),
  },
  {
    describe: (topUp) => `The credit for top-up ${topUp}`,
    unit: "pesewas",
    query: compare(
      transfersOf("top_up"),
      "select reference || ' of user ' || user_id, amount_pesewas from top_ups where status = 'approved'",
    ),
  },
  {
    describe: (topUp) => `The number of decisions that made top-up ${topUp}`,
    unit: "count",
    query: compare(
      "select top_up_reference || ' ' || status, 1 from top_up_outcomes",
      "select reference || ' ' || status, 1 from top_ups where status != 'pending'",
    ),
  },
  {
    describe: (order) => `The number of the last event of order ${order}`,
    unit: "count",
    query: compare(
      "select order_reference || ' as ' || status, max(number) from order_events group by order_reference",
      "select reference || ' as ' || status, last_event_number from orders",
    ),
  },
  {
    describe: (payment) => `The price of the order bought with payment ${payment}`,
    unit: "pesewas",
    query: sql.raw(`select payments.reference as subject, orders.price_pesewas as found,
      credited_pesewas - kept_fee_pesewas as expected from payments join orders on orders.reference = order_reference`),
  },
  ...paymentRules,
  ...orderTotalRules,
  ...transferTotalRules,
];
