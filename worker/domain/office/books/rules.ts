import { debtRules } from "./debt-rules";
import { earningsRules } from "./earnings-rules";
import { guestRefundRules } from "./guest-refund-rules";
import { payoutRules } from "./payout-rules";
import { commissionTotalRules, guestTotalRules, reportRules } from "./report-rules";
import type { BookRule, Query } from "./rule";
import { salesRules } from "./sales-rules";
import { byKeys } from "./slices";
import { staffRules } from "./staff-rules";
import { supplierRules } from "./supplier-rules";

const walletChange =
  "(iif(to_account = 'wallet', amount_pesewas, 0) - iif(from_account = 'wallet', amount_pesewas, 0))";

/** Transfers of a kind, by cause and user, so that money in the wrong wallet shows too. */
function transfersOf(kind: string): Query {
  return ({ has }) =>
    `select cause || ' of user ' || user_id, amount_pesewas from transfers where kind = '${kind}' and ${has("cause")}`;
}

/** Compares one kind of transfer with the column of `payments` that sums it. */
function paymentRule(name: string, kind: string, column: string): BookRule {
  return {
    describe: (payment) => `The ${name} for payment ${payment}`,
    unit: "pesewas",
    slicing: byKeys("payments.reference"),
    found: ({ hasNumbered }) => `
      select substr(cause, 1, instr(cause || '/', '/') - 1) || ' of user ' || user_id, amount_pesewas
      from transfers where kind = '${kind}' and ${hasNumbered("cause")}`,
    expected: ({ has }) =>
      `select reference || ' of user ' || user_id, ${column} from payments where ${has("reference")}`,
  };
}

/** The same for a column of `momo_reversal_outcomes`. */
function momoReversalRule(name: string, kind: string, column: string): BookRule {
  return {
    describe: (topUp) => `The ${name} for top-up ${topUp}`,
    unit: "pesewas",
    slicing: byKeys("top_ups.reference"),
    found: transfersOf(kind),
    expected: ({ has }) => `select reference || ' of user ' || user_id, ${column} from momo_reversal_outcomes
      cross join top_ups on reference = top_up_reference where ${has("top_up_reference")}`,
  };
}

const momoRules: BookRule[] = [
  {
    describe: (topUp) => `The credit from the mobile-money message of top-up ${topUp}`,
    unit: "pesewas",
    slicing: byKeys("top_ups.reference"),
    found: ({ has }) => `
      select cause, amount_pesewas from transfers join momo_outcomes on top_up_reference = cause
      where kind = 'top_up' and outcome = 'credited' and ${has("cause")}`,
    expected: ({ has }) => `
      select top_up_reference, iif(trust = 'trusted' and kind = 'received', amount_pesewas, 0)
      from momo_outcomes join momo_messages on id = message_id
      where outcome = 'credited' and ${has("top_up_reference")}`,
  },
  {
    describe: (topUp) => `The number of messages behind automatic top-up ${topUp}`,
    unit: "count",
    slicing: byKeys("top_ups.reference"),
    found: ({ has }) => `select top_up_reference, 1 from momo_outcomes
      where outcome = 'credited' and actor_id is null and ${has("top_up_reference")}`,
    expected: ({ has }) => `select top_up_reference, 1 from top_up_outcomes
      where status = 'approved' and actor_id is null and ${has("top_up_reference")}`,
  },
];

/** A check that is under way stores its place in this list, so add a new rule at the end. */
export const bookRules: BookRule[] = [
  {
    describe: (username) => `The balance of ${username}`,
    unit: "pesewas",
    slicing: byKeys("users.id", "transfers.user_id"),
    found: ({ has }) => `select username, balance_pesewas from users where ${has("id")}`,
    expected: ({ has }) =>
      `select username, ${walletChange} from transfers join users on users.id = user_id where ${has("user_id")}`,
  },
  {
    describe: (id) => `The balance recorded after transfer ${id}`,
    unit: "pesewas",
    slicing: byKeys("transfers.user_id"),
    both: ({ has }) => `select id as subject, balance_after_pesewas as found,
      sum(${walletChange}) over (partition by user_id order by id) as expected from transfers where ${has("user_id")}`,
  },
  {
    describe: (lot) => `The charge for list ${lot}`,
    unit: "pesewas",
    slicing: byKeys("orders.lot"),
    found: transfersOf("purchase"),
    expected: ({ has }) =>
      `select lot || ' of user ' || user_id, price_pesewas from orders where ${has("lot")}`,
  },
  {
    describe: (order) => `The refund for order ${order}`,
    unit: "pesewas",
    slicing: byKeys("orders.reference"),
    found: transfersOf("refund"),
    expected: ({ has }) => `select reference || ' of user ' || user_id, price_pesewas from orders
      where (+status = 'rejected' or is_refunded) and ${has("reference")}`,
  },
  {
    describe: (topUp) => `The credit for top-up ${topUp}`,
    unit: "pesewas",
    slicing: byKeys("top_ups.reference"),
    found: transfersOf("top_up"),
    // The unary plus stops SQLite from using the status index, which would scan every approved top-up.
    expected: ({ has }) => `select reference || ' of user ' || user_id, amount_pesewas from top_ups
      where +status = 'approved' and ${has("reference")}`,
  },
  {
    describe: (topUp) => `The number of decisions that made top-up ${topUp}`,
    unit: "count",
    slicing: byKeys("top_ups.reference"),
    found: ({ has }) =>
      `select top_up_reference || ' ' || status, 1 from top_up_outcomes where ${has("top_up_reference")}`,
    expected: ({ has }) =>
      `select reference || ' ' || status, 1 from top_ups where status != 'pending' and ${has("reference")}`,
  },
  {
    describe: (order) => `The number of the last event of order ${order}`,
    unit: "count",
    slicing: byKeys("orders.reference"),
    found: ({ has }) => `select order_reference || ' as ' || status, max(number) from order_events
      where ${has("order_reference")} group by order_reference`,
    expected: ({ has }) =>
      `select reference || ' as ' || status, last_event_number from orders where ${has("reference")}`,
  },
  {
    describe: (payment) => `The price of the order bought with payment ${payment}`,
    unit: "pesewas",
    slicing: byKeys("payments.reference"),
    both: ({ has }) => `select payments.reference as subject, orders.price_pesewas as found,
      credited_pesewas - kept_fee_pesewas as expected from payments join orders on orders.reference = order_reference
      where ${has("payments.reference")}`,
  },
  {
    describe: (order) => `The loss repaid from the refund for order ${order}`,
    unit: "pesewas",
    slicing: byKeys("orders.reference"),
    found: transfersOf("card_recovery"),
    expected: ({ has }) => `select reference || ' of user ' || user_id, reversed_pesewas from orders
      where is_refunded and reversed_pesewas > 0 and ${has("reference")}`,
  },
  {
    describe: (payment) => `The loss held against the order bought with payment ${payment}`,
    unit: "pesewas",
    slicing: byKeys("payments.reference"),
    both: ({ has }) => `select payments.reference as subject, reversed_pesewas as found,
      min(lost_pesewas, orders.price_pesewas) as expected from payments join orders on orders.reference = order_reference
      where not is_refunded and ${has("payments.reference")}`,
  },
  paymentRule("credit", "card_payment", "credited_pesewas"),
  paymentRule("fee", "card_fee", "kept_fee_pesewas"),
  paymentRule("reversal", "card_reversal", "taken_back_pesewas"),
  paymentRule("loss", "card_loss", "lost_pesewas"),
  ...momoRules,
  ...reportRules,
  ...supplierRules,
  momoReversalRule("reversal", "momo_reversal", "taken_back_pesewas"),
  momoReversalRule("loss", "momo_loss", "lost_pesewas"),
  ...commissionTotalRules,
  ...salesRules,
  ...earningsRules,
  ...guestTotalRules,
  ...payoutRules,
  ...guestRefundRules,
  ...staffRules,
  ...debtRules,
  paymentRule("debt", "card_debt", "owed_pesewas"),
  momoReversalRule("debt", "momo_debt", "owed_pesewas"),
];
