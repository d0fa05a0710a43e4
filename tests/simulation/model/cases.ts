import type { World } from "../world";

const refunds = "from guest_refunds as refund join payments on payments.reference = payment_reference";

/** The cases that the stories and faults are meant to bring about. Each row that a query finds is one. */
const cases: Record<string, string> = {
  "an order tried at two suppliers":
    "from attempts group by order_reference having count(distinct supplier) > 1",
  "a resend": "from attempts where sends > 1",
  "a relapse": "from supplier_outages where relapses > 0",
  "a signed-in prompt paid": "from payments where user_id != 'guest' and prompt_number and status = 'paid'",
  "a guest's order delivered":
    "from orders where user_id = 'guest' and status = 'completed' and not is_refunded",
  "a guest's order refunded after delivery":
    "from orders where user_id = 'guest' and status = 'completed' and is_refunded",
  "a guest's second payment sent back": `${refunds} where refund.order_reference is null and charged_amount > price_pesewas`,
  "a guest's short payment sent back": `${refunds} where charged_amount < price_pesewas`,
  "a guest's refund started after three days":
    "from payment_events where detail like 'The guest made no choice%'",
  "a chargeback that took the place of a refund": "from guest_refunds where reversed_pesewas > 0",
  "a chargeback after a refund": `${refunds} where state in ('paid', 'paid_by_hand') and lost_pesewas > 0`,
  "a chargeback of a sale": "from orders where user_id = 'guest' and reversed_pesewas > 0",
  "a chargeback of a sale whose commission was released":
    "from commissions join orders on reference = order_reference where state = 'reversed' and reversed_pesewas > 0",
  "a debt for a commission that was withdrawn":
    "from earnings_totals where day != 'ever' and figure = 'debt' and added_pesewas > 0",
  "a debt repaid": "from earnings_totals where day != 'ever' and figure = 'debt' and removed_pesewas > 0",
  "a debit left owing": "from transfers where kind = 'debit_debt'",
  "a chargeback left owing": "from transfers where kind = 'card_debt'",
  "a wallet's debt written off": "from transfers where kind = 'debt_write_off'",
  "a move of earnings": "from transfers where kind = 'earnings_move'",
  "a paid transfer reversed": "from transfers where kind = 'payout_reversal'",
  "a transfer sent again": "from payout_events where detail like '%sent again%'",
};

/** Each row names its own case. */
const endings = [
  "select 'a wallet''s debt repaid by ' || substr(cause, 1, instr(cause, ':') - 1) as name from transfers where kind = 'debt_repayment'",
  "select 'a guest''s refund that ended ' || state as name from guest_refunds",
  "select 'a commission that ended ' || state as name from commissions",
  "select 'a payout that ended ' || iif(is_by_hand, 'paid_by_hand', status) as name from payouts",
];

/** Shows in a run's output which cases it has reached. */
export function countCases(world: World): void {
  const { sqlite } = world;
  for (const [name, rows] of Object.entries(cases))
    for (const _ of sqlite.rows(`select 1 ${rows}`)) world.count(`seen: ${name}`);
  for (const { name } of endings.flatMap((query) => sqlite.rows(query))) world.count(`seen: ${name}`);
}
