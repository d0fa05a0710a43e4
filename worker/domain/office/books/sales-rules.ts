import { guestAccountId } from "#values/guests";
import type { BookRule, Query } from "./rule";
import { byKeys } from "./slices";

const stands = "orders.status != 'rejected' and not is_refunded and reversed_pesewas = 0";
const saleColumns = "receiver, date(orders.created_at / 1000, 'unixepoch') as day, 1 as count";

/** The sales of the slice's agents, one row each, under the names that the totals use. */
const salesIn: Query = ({ has }) => `(
  select store_id as agent_id, 'store' as channel, ${saleColumns},
    price_pesewas as takings_pesewas, commission_pesewas as profit_pesewas
  from orders where store_id is not null and ${has("store_id")} and ${stands}
  union all
  select user_id, 'wallet', ${saleColumns}, resale_pesewas, resale_pesewas - price_pesewas
  from users cross join orders on user_id = users.id
  where ${has("users.id")} and users.id != '${guestAccountId}' and resale_pesewas is not null and ${stands})`;

/** Compares the totals of agents' own sales with the orders behind them, and a store's `ever` total with its days. */
export const salesRules: BookRule[] = ["count", "takings_pesewas", "profit_pesewas"].flatMap(rulesOf);

function rulesOf(column: string): BookRule[] {
  const figure = {
    describe: (subject: string) => `The ${column.replace("_pesewas", "")} of the sales of agent ${subject}`,
    unit: column === "count" ? "count" : "pesewas",
    slicing: byKeys("orders.user_id", "orders.store_id"),
  } as const;
  const toCustomer = `select agent_id || ' to ' || receiver, ${column}`;
  const ofStore = `select agent_id || ' in her store', ${column} from sales_totals where channel = 'store'`;
  return [
    {
      ...figure,
      found: ({
        has,
      }) => `select agent_id || ' on ' || period || ' by ' || channel, ${column} from sales_totals
        where ${has("agent_id")} and period != 'ever'`,
      expected: (slice) =>
        `select agent_id || ' on ' || day || ' by ' || channel, ${column} from ${salesIn(slice)}`,
    },
    {
      ...figure,
      found: ({ has }) => `${toCustomer} from customer_totals where ${has("agent_id")}`,
      expected: (slice) => `${toCustomer} from ${salesIn(slice)}`,
    },
    {
      ...figure,
      slicing: byKeys("sales_totals.agent_id"),
      found: ({ has }) => `${ofStore} and ${has("agent_id")} and period = 'ever'`,
      expected: ({ has }) => `${ofStore} and ${has("agent_id")} and period != 'ever'`,
    },
  ];
}
