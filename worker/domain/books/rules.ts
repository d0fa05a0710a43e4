// Each rule works one figure out in two independent ways. They are plain SQL on purpose:
// sharing code with what writes the books would share its mistakes.
import { type SQL, sql } from "drizzle-orm";
import { byDay, byKeys, inOnePiece, type Part, type Slicing } from "./slices";

export interface BookRule {
  describe(subject: string): string;
  unit: "pesewas" | "count";
  /** Everything that bears on one subject must fall in one slice. */
  slicing: Slicing;
  /** Gives `subject`, `found` and `expected`. */
  query(part: Part): SQL;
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
function transfersOf(kind: string, { has }: Part): string {
  return `select cause || ' of user ' || user_id, amount_pesewas from transfers where kind = '${kind}' and ${has("cause")}`;
}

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
    slicing: byKeys("payments.reference"),
    query: (part) =>
      compare(
        transfersOf(kind, part),
        `select reference || ' of user ' || user_id, ${column} from payments where ${part.has("reference")}`,
      ),
  }),
);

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
  const scopes = "scope in ('shop', 'package', 'buyer')";
  return [
    {
      describe,
      unit,
      slicing: byDay("orders"),
      query: ({ has, hasInstant }) =>
        compare(
          `${totals} where ${scopes} and period != 'ever' and ${has("period")}`,
          `select case place.value
            when 1 then 'shop ' || ${day} || ' '
            when 2 then 'package ' || ${day} || ' ' || network || '/' || offer
            else 'buyer ' || ${day} || ' ' || user_id
          end || ' ' || ${standing}, ${amount}
          from orders cross join json_each('[1, 2, 3]') as place where ${hasInstant("created_at")}`,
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

const momoRules: BookRule[] = [
  {
    describe: (topUp) => `The credit from the mobile-money message of top-up ${topUp}`,
    unit: "pesewas",
    slicing: byKeys("top_ups.reference"),
    query: ({ has }) =>
      compare(
        `select cause, amount_pesewas from transfers join momo_outcomes on top_up_reference = cause
        where kind = 'top_up' and outcome = 'credited' and ${has("cause")}`,
        `select top_up_reference, iif(trust = 'trusted' and kind = 'received', amount_pesewas, 0)
        from momo_outcomes join momo_messages on id = message_id
        where outcome = 'credited' and ${has("top_up_reference")}`,
      ),
  },
  {
    describe: (topUp) => `The number of messages behind automatic top-up ${topUp}`,
    unit: "count",
    slicing: byKeys("top_ups.reference"),
    query: ({ has }) =>
      compare(
        `select top_up_reference, 1 from momo_outcomes
        where outcome = 'credited' and actor_id is null and ${has("top_up_reference")}`,
        `select top_up_reference, 1 from top_up_outcomes
        where status = 'approved' and actor_id is null and ${has("top_up_reference")}`,
      ),
  },
];

export const bookRules: BookRule[] = [
  {
    describe: (username) => `The balance of ${username}`,
    unit: "pesewas",
    slicing: byKeys("users.id", "transfers.user_id"),
    query: ({ has }) =>
      compare(
        `select username, balance_pesewas from users where ${has("id")}`,
        `select username, ${change} from transfers join users on users.id = user_id where ${has("user_id")}`,
      ),
  },
  {
    describe: (id) => `The balance recorded after transfer ${id}`,
    unit: "pesewas",
    slicing: byKeys("transfers.user_id"),
    query: ({ has }) =>
      sql.raw(`select id as subject, balance_after_pesewas as found,
      sum(${change}) over (partition by user_id order by id) as expected from transfers where ${has("user_id")}`),
  },
  {
    describe: (lot) => `The charge for lot ${lot}`,
    unit: "pesewas",
    slicing: byKeys("orders.lot"),
    query: (part) =>
      compare(
        transfersOf("purchase", part),
        `select lot || ' of user ' || user_id, price_pesewas from orders where ${part.has("lot")}`,
      ),
  },
  {
    describe: (order) => `The refund for order ${order}`,
    unit: "pesewas",
    slicing: byKeys("orders.reference"),
    query: (part) =>
      compare(
        transfersOf("refund", part),
        `select reference || ' of user ' || user_id, price_pesewas from orders
        where (+status = 'rejected' or is_refunded) and ${part.has("reference")}`,
      ),
  },
  {
    describe: (topUp) => `The credit for top-up ${topUp}`,
    unit: "pesewas",
    slicing: byKeys("top_ups.reference"),
    // The plus hides the index by status, which would lead through every approved top-up.
    query: (part) =>
      compare(
        transfersOf("top_up", part),
        `select reference || ' of user ' || user_id, amount_pesewas from top_ups
        where +status = 'approved' and ${part.has("reference")}`,
      ),
  },
  {
    describe: (topUp) => `The number of decisions that made top-up ${topUp}`,
    unit: "count",
    slicing: byKeys("top_ups.reference"),
    query: ({ has }) =>
      compare(
        `select top_up_reference || ' ' || status, 1 from top_up_outcomes where ${has("top_up_reference")}`,
        `select reference || ' ' || status, 1 from top_ups where status != 'pending' and ${has("reference")}`,
      ),
  },
  {
    describe: (order) => `The number of the last event of order ${order}`,
    unit: "count",
    slicing: byKeys("orders.reference"),
    query: ({ has }) =>
      compare(
        `select order_reference || ' as ' || status, max(number) from order_events
        where ${has("order_reference")} group by order_reference`,
        `select reference || ' as ' || status, last_event_number from orders where ${has("reference")}`,
      ),
  },
  {
    describe: (payment) => `The price of the order bought with payment ${payment}`,
    unit: "pesewas",
    slicing: byKeys("payments.reference"),
    query: ({ has }) =>
      sql.raw(`select payments.reference as subject, orders.price_pesewas as found,
      credited_pesewas - kept_fee_pesewas as expected from payments join orders on orders.reference = order_reference
      where ${has("payments.reference")}`),
  },
  ...paymentRules,
  ...momoRules,
  ...orderTotalRules,
  ...transferTotalRules,
];
