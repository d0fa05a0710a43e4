import { sql } from "drizzle-orm";
import type { BookRule } from "./rule";
import { byDay, byKeys, type Slicing } from "./slices";

const seller = "coalesce(store_id, user_id)";
const isSale = `(store_id is not null or resale_pesewas is not null)
  and status != 'rejected' and not is_refunded and reversed_pesewas = 0`;

/** What one sale adds to each column of the totals. */
const amounts = {
  count: "1",
  takings_pesewas: "iif(store_id is null, resale_pesewas, price_pesewas)",
  profit_pesewas: "iif(store_id is null, resale_pesewas - price_pesewas, commission_pesewas)",
};

/** Each customer's orders are read with their row, so a slice takes fewer of these rows than of others. */
const ordersPerCustomer = 10;
const byCustomers: Slicing = (after, rows) =>
  sql`select cast(rowid as text) from customer_totals where rowid > ${Number(after)}
    order by rowid limit 1 offset ${Math.floor(rows / ordersPerCustomer)}`;

/** Compares the totals of agents' own sales with the orders behind them, and a store's `ever` total with its days. */
export const salesRules: BookRule[] = [
  ...Object.entries(amounts).flatMap(([column, amount]) => rulesOf(column, amount)),
  {
    describe: (order) => `The number of customers' totals that hold order ${order}`,
    unit: "count",
    slicing: byKeys("orders.reference"),
    both: ({
      has,
    }) => `select reference as subject, 1 as expected, (select count(*) from customer_totals as totals
        where agent_id = ${seller} and totals.receiver = orders.receiver) as found
      from orders where ${has("reference")} and ${isSale}`,
  },
];

function rulesOf(column: string, amount: string): BookRule[] {
  const figure = {
    describe: (subject: string) => `The ${column.replace("_pesewas", "")} of the sales of agent ${subject}`,
    unit: column === "count" ? "count" : "pesewas",
  } as const;
  const ofStore = `select agent_id || ' in her store', ${column} from sales_totals where channel = 'store'`;
  return [
    {
      ...figure,
      slicing: byDay("orders"),
      found: ({
        has,
      }) => `select agent_id || ' on ' || period || ' by ' || channel, ${column} from sales_totals
        where ${has("period")} and period != 'ever'`,
      expected: ({ hasTimestamp }) => `select ${seller} || ' on ' || date(created_at / 1000, 'unixepoch')
        || ' by ' || iif(store_id is null, 'wallet', 'store'), ${amount}
        from orders where ${hasTimestamp("created_at")} and ${isSale}`,
    },
    {
      ...figure,
      slicing: byKeys("sales_totals.agent_id"),
      found: ({ has }) => `${ofStore} and ${has("agent_id")} and period = 'ever'`,
      expected: ({ has }) => `${ofStore} and ${has("agent_id")} and period != 'ever'`,
    },
    {
      ...figure,
      slicing: byCustomers,
      both: ({ has }) => `select agent_id || ' to ' || receiver as subject, ${column} as found,
        (select coalesce(sum(${amount}), 0) from orders
          where orders.receiver = totals.receiver and ${seller} = agent_id and ${isSale}) as expected
        from customer_totals as totals where ${has("totals.rowid")}`,
    },
  ];
}
