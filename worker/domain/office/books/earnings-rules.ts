import type { BookRule } from "./rule";
import { byDay, byKeys, unsliced } from "./slices";

const earningsChange =
  "(iif(to_account = 'earnings', amount_pesewas, 0) - iif(from_account = 'earnings', amount_pesewas, 0))";
const ofAgent = "' of user ' || user_id";

/** Every way into or out of earnings and payouts. None starts in a wallet. */
const allowedRoutes = [
  "commission commissions earnings",
  "commission_reversal earnings commissions",
  "earnings_move earnings wallet",
  "payout_request earnings payouts",
  "payout_return payouts earnings",
  "payout payouts card",
  "payout_by_hand payouts momo",
  "payout_reversal card payouts",
];

export const earningsRules: BookRule[] = [
  {
    describe: (username) => `What ${username} has available, less their debt,`,
    unit: "pesewas",
    slicing: byKeys("users.id", "transfers.user_id", "commissions.user_id"),
    found: ({ has }) => `select username, available_pesewas - debt_pesewas
      from earnings_accounts cross join users on users.id = user_id where ${has("user_id")}`,
    // A take-back counts against the agent at once, and reaches the ledger by a job.
    expected: ({ has }) => `
      select username, ${earningsChange} from transfers cross join users on users.id = user_id
      where 'earnings' in (from_account, to_account) and ${has("user_id")}
      union all select username, -amount_pesewas from commissions cross join users on users.id = user_id
      where state = 'reversing' and ${has("user_id")}`,
  },
  {
    describe: (username) => `What ${username} has pending`,
    unit: "pesewas",
    slicing: byKeys("earnings_accounts.user_id", "commissions.user_id"),
    found: ({ has }) => `select username, pending_pesewas
      from earnings_accounts cross join users on users.id = user_id where ${has("user_id")}`,
    expected: ({
      has,
    }) => `select username, amount_pesewas from commissions cross join users on users.id = user_id
      where state in ('undelivered', 'held') and ${has("user_id")}`,
  },
  {
    describe: (order) => `The commission on order ${order}`,
    unit: "pesewas",
    slicing: byKeys("orders.reference"),
    found: ({ has }) => `select order_reference || ${ofAgent}, amount_pesewas from commissions
      where state in ('undelivered', 'held', 'released') and ${has("order_reference")}`,
    expected: ({
      has,
    }) => `select reference || ' of user ' || coalesce(store_id, ''), commission_pesewas from orders
      where commission_pesewas != 0 and not is_refunded and ${has("reference")}`,
  },
  {
    describe: (order) => `The number of deliveries counted by the commission on order ${order}`,
    unit: "count",
    slicing: byKeys("commissions.order_reference"),
    both: ({ has }) => `select order_reference as subject, state != 'undelivered' as found,
      status = 'completed' and (state = 'released' or not is_redelivering) as expected
      from commissions cross join orders on reference = order_reference
      where state in ('undelivered', 'held', 'released') and ${has("order_reference")}`,
  },
  transferRule("release", "commission", "'released', 'reversing', 'reversed'"),
  transferRule("reversal", "commission_reversal", "'reversed'"),
  {
    describe: (transfer) => `What entered or left earnings by transfer ${transfer}`,
    unit: "pesewas",
    slicing: byDay("transfers"),
    both: ({
      hasTimestamp,
    }) => `select id || ', from ' || from_account || ' to ' || to_account || ',' as subject,
      amount_pesewas as found, 0 as expected from transfers
      where ${hasTimestamp("created_at")} and (from_account in ('earnings', 'payouts') or to_account in ('earnings', 'payouts'))
      and kind || ' ' || from_account || ' ' || to_account not in ('${allowedRoutes.join("', '")}')`,
  },
  {
    describe: (username) => `The sum of the earnings history of ${username}`,
    unit: "pesewas",
    slicing: byKeys("earnings_accounts.user_id", "earnings_entries.user_id"),
    found: ({ has }) => `
      select username, change_pesewas from earnings_entries cross join users on users.id = user_id where ${has("user_id")}
      union all select username, -amount_pesewas from commissions cross join users on users.id = user_id
      where state = 'cancelled' and ${has("user_id")}`,
    expected: ({ has }) => `select username, pending_pesewas + available_pesewas - debt_pesewas
      from earnings_accounts cross join users on users.id = user_id where ${has("user_id")}`,
  },
  {
    describe: (figure) => `The report's total of agents' ${figure}`,
    unit: "pesewas",
    slicing: unsliced,
    found: () =>
      `select figure || iif(day = 'ever', '', ' by day'), added_pesewas - removed_pesewas from earnings_totals`,
    expected: () => `select figure || value, amount from (
      select 'pending' as figure, total(pending_pesewas) as amount from earnings_accounts
      union all select 'available', total(available_pesewas) from earnings_accounts
      union all select 'debt', total(debt_pesewas) from earnings_accounts) cross join json_each('["", " by day"]')`,
  },
];

function transferRule(name: string, kind: string, states: string): BookRule {
  return {
    describe: (order) => `The ${name} of the commission on order ${order}`,
    unit: "pesewas",
    slicing: byKeys("commissions.order_reference"),
    found: ({ has }) =>
      `select cause || ${ofAgent}, amount_pesewas from transfers where kind = '${kind}' and ${has("cause")}`,
    expected: ({ has }) => `select order_reference || ${ofAgent}, amount_pesewas from commissions
      where state in (${states}) and ${has("order_reference")}`,
  };
}
