import { dayMs } from "#values/dates";
import { guestAccountId } from "#values/guests";
import type { Database } from "../../../cli/local/runtime";

export interface Size {
  orders: number;
  /** How many there are of each other thing: users, top-ups, payments, messages, audit rows and problems. */
  others: number;
}

export const yearMs = 365 * dayMs;
const lotSize = 1000;
const batchSize = 250;
/** Work that waits for an admin depends on the admins, not on the shop's age, so it does not grow. */
const waiting = 100;

export const userId = (n: number): string => n.toString(16).padStart(24, "0");
export const reference = (letter: string, n: number): string => `${letter}2${String(n).padStart(8, "0")}`;
/** User 1 is an agent who placed a tenth of all orders, and this lot. Her store sold another tenth. */
export const firstOfLot = 1001;

/**
 * Writes a year of trade that ends now, a table at a time. It has the shape of real trade and is made
 * for reading: balances are not worked out, so its books do not balance.
 */
export async function fillShop(db: Database, size: Size): Promise<void> {
  // Sorting a full table once is several times quicker than keeping its indexes in order. The sweep
  // runs meanwhile, and fails without the index that it names.
  const indexes = await db
    .prepare(
      "select name, sql from sqlite_master where sql like 'CREATE INDEX%' and name != 'orders_by_network'",
    )
    .all<{ name: string; sql: string }>();
  const statements = [
    // Or a run in the small hours would share the database with the nightly books check.
    "insert or replace into settings (name, value) values ('books_check', json_object('night', date()))",
    ...indexes.results.map(({ name }) => `drop index ${name}`),
    ...inserts(size, Date.now()),
    ...indexes.results.map(({ sql }) => sql),
  ];
  const perCall = size.orders > 50_000 ? 1 : statements.length;
  while (statements.length > 0) await db.batch(statements.splice(0, perCall).map((sql) => db.prepare(sql)));
}

function inserts({ orders, others }: Size, now: number): string[] {
  const upTo = (count) => `(
    with recursive series(n) as (select 1 union all select n + 1 from series where n < ${count})
    select n, ${now - yearMs} + n * ${Math.floor(yearMs / count)} as at from series)`;
  const user = (n) => `printf('%024x', ${n})`;
  const ref = (letter, n) => `printf('${letter}2%08d', ${n})`;
  const someone = user(`iif(n % 10 = 1, 1, 1 + n * 7919 % ${others})`);
  const inLot = `n between ${firstOfLot} and ${firstOfLot + lotSize - 1}`;
  const guest = `'${guestAccountId}'`;
  const day = "date(created_at / 1000, 'unixepoch')";
  const totals = (scope, period, subject, standing = "status", where = "true") => `
    insert into order_totals (scope, period, subject, standing, count, price_pesewas, cost_pesewas, commission_pesewas)
    select '${scope}', ${period}, ${subject}, ${standing}, count(*), sum(price_pesewas), sum(cost_pesewas),
      sum(commission_pesewas)
    from orders where ${where} group by 2, 3, 4`;
  const seller = "coalesce(store_id, user_id)";
  const isSale = "not is_refunded and coalesce(store_id, resale_pesewas) is not null";
  const salesFigures = `count(*), sum(coalesce(resale_pesewas, price_pesewas)),
    sum(coalesce(resale_pesewas - price_pesewas, commission_pesewas))`;
  const salesTotals = (period, where) => `
    insert into sales_totals (agent_id, period, channel, count, takings_pesewas, profit_pesewas)
    select ${seller}, ${period}, iif(store_id is null, 'wallet', 'store'), ${salesFigures}
    from orders where ${isSale} and ${where} group by 1, 2, 3`;
  const transfer = `insert into transfers
    (kind, cause, user_id, from_account, to_account, amount_pesewas, balance_after_pesewas, memo, created_at)`;
  return [
    `insert into users (id, username, email, phone, password_hash, level, status, balance_pesewas, created_at)
    select ${user("n")}, 'user' || n, 'user' || n || '@example.com', printf('055%07d', n), '',
      iif(n % 10 = 1, 'Agent', 'Customer'), iif(n % 200 = 0, 'Banned', 'Active'), 100000, at from ${upTo(others)}`,

    `insert into stores (id, slug, name, whatsapp, notice, is_open, prices, warned_of, revision, created_at)
    select id, username, 'Store of ' || username, '', '', true, '{}', '{}', 1, created_at from users`,

    `insert into users (id, username, email, phone, password_hash, created_at)
    values (${guest}, 'Guest', 'guest', 'no account', '', ${now - yearMs})`,

    `insert into orders (id, reference, lot, lot_size, user_id, network, offer, size_mb, receiver,
      price_pesewas, cost_pesewas, status, is_refunded, last_event_number, acted_at, created_at)
    select n, ${ref("A", "n")}, ${ref("A", `iif(${inLot}, ${firstOfLot}, n)`)}, iif(${inLot}, ${lotSize}, 1),
      iif(${inLot}, ${user(1)}, ${someone}),
      case when status = 'pending' or n % 7 = 0 then 'Telecel' when n % 101 = 0 then 'AFA Registration'
        when n % 7 = 1 then 'AirtelTigo' else 'MTN' end,
      (1 + n % 5) || 'GB', (1 + n % 5) * 1000, printf('024%07d', n * 31 % ${Math.floor(orders / 3)}),
      (1 + n % 5) * 450, (1 + n % 5) * 400, status, status = 'rejected', iif(status = 'pending', 1, 3), at,
      iif(${inLot}, ${now - yearMs + firstOfLot * Math.floor(yearMs / orders)}, at)
    from (select *, case when n > ${orders - waiting} then 'pending' when n % 53 = 0 then 'rejected'
      else 'completed' end as status from ${upTo(orders)})`,

    // The agent's store has a dozen regular customers.
    "update orders set receiver = printf('027%07d', id / 50 % 12) where id % 50 = 2",
    // Guests buy in the agent's store, in the other stores and on the shop's own page.
    `update orders set user_id = ${guest}, payer_phone = receiver,
      store_id = case when id % 10 = 2 then ${user(1)} when id % 20 = 4 then ${user(`2 + id * 7919 % ${others - 1}`)} end,
      commission_pesewas = iif(id % 20 = 14, 0, 150)
    where id % 10 in (2, 4) and lot_size = 1`,
    `update orders set buyer_level = 'Agent', resale_pesewas = price_pesewas + 50, customer_name = 'Customer ' || id
    where user_id in (select id from users where level = 'Agent')`,

    // DataMart has most of MTN and a tenth of Telecel, and Hubnet has AirtelTigo. The supply service has one order.
    `update orders set holder_kind = 'supplier', holder_id = reference || '-1',
      supplier = case when id = 2 then 'supply' when network = 'AirtelTigo' then 'hubnet' else 'datamart' end,
      supplier_reference = iif(network = 'Telecel', 'TC' || id, reference || '-1')
    where status = 'completed' and id % 97 != 0 and (network in ('MTN', 'AirtelTigo') or id % 70 = 0)`,

    `insert into order_events (order_reference, user_id, number, kind, status, created_at)
    select reference, user_id, column1, coalesce(column2, status), coalesce(column3, status), created_at
    from orders cross join (values (1, 'placed', 'pending'), (2, 'processing', 'processing'), (3, null, null))
    where column1 <= last_event_number`,

    `insert into attempts (reference, order_reference, number, supplier, state, sends, sent_at, last_reply_number,
      supplier_reference, counted_as, created_at)
    select holder_id, reference, 1, supplier, 'delivered', 1, created_at, 1, supplier_reference, 'delivered', created_at
    from orders where supplier is not null`,
    `insert into attempt_replies (attempt_reference, number, source, outcome, reply, created_at)
    select reference, 1, 'send', 'delivered', '{}', created_at from attempts where created_at > ${now - 90 * dayMs}`,
    `insert into afa_registrations (order_reference, name, location, sealed, created_at)
    select reference, 'Ama Mensah', 'Accra', iif(created_at > ${now - 29 * dayMs}, 'sealed', null), created_at
    from orders where network = 'AFA Registration'`,
    `insert into command_keys (scope, key, fingerprint, receipt, created_at)
    select user_id, reference, '', '{}', created_at from orders where created_at > ${now - 89 * dayMs}`,

    `insert into top_ups (reference, user_id, amount_pesewas, status, created_at)
    select ${ref("T", "n")}, ${someone}, 5000 + n % 90 * 100,
      case when n > ${others - waiting} then 'pending' when n % 53 = 0 then 'declined' else 'approved' end, at
    from ${upTo(others)}`,
    `insert into top_up_outcomes (top_up_reference, status, created_at)
    select reference, status, created_at from top_ups where status != 'pending'`,
    `insert into top_up_codes (code, user_id, is_used, created_at) select reference, user_id, 1, created_at from top_ups`,
    `insert into momo_messages (fingerprint, sender, text, account, kind, amount_pesewas, codes, trust, reason, is_due, sent_at, created_at)
    select reference, 'MobileMoney', 'Payment received', 'MTN', 'received', amount_pesewas, '[]', 'trusted',
      null, 0, created_at, created_at from top_ups`,
    `insert into payments (reference, user_id, key, fingerprint, purpose, description, price_pesewas, fee_pesewas,
      authorization_url, access_code, status, created_at)
    select ${ref("P", "n")}, ${someone}, n, '', 'top_up', 'Top-up', 5000, 150, '', '', iif(n % 7 = 0, 'open', 'paid'), at
    from ${upTo(others)}`,

    // Each guest's order has its prompt. So has each of some lately abandoned checkouts, which are too young to prune.
    `insert into guest_checkouts (id, token_hash, sealed_token, store_id, network, offer, receiver, created_at)
    select reference, reference, '', store_id, network, offer, receiver, created_at from orders where user_id = ${guest}
    union all select 'unpaid' || n, n, '', ${user(1)}, 'MTN', '1GB', printf('024%07d', n), ${now - 4 * dayMs} - n * 1000
    from ${upTo(others)}`,
    `insert into payments (reference, user_id, key, fingerprint, purpose, description, price_pesewas, fee_pesewas,
      authorization_url, access_code, status, charged_amount, order_reference, purchase_key, prompt_number, payer_phone,
      payer_network, created_at)
    select ${ref("G", "checkout.rowid")}, ${guest}, checkout.id, '', 'order', checkout.offer, coalesce(price_pesewas, 500), 15,
      '', '', iif(reference is null, 'open', 'paid'), price_pesewas + 15, reference, checkout.id, 1, checkout.receiver,
      'MTN', checkout.created_at
    from guest_checkouts as checkout left join orders on reference = checkout.id`,
    // Far more than a shop would have, so that a scan of them shows even in a small one.
    `insert into guest_refunds (reference, payment_reference, order_reference, payer_phone, amount_pesewas, state,
      changed_at, closed_at, created_at)
    select reference, reference, order_reference, payer_phone, price_pesewas, iif(is_owed, 'failed', 'paid'), created_at,
      iif(is_owed, null, created_at), created_at
    from (select *, row_number() over (order by created_at desc) <= ${waiting} as is_owed
      from payments where user_id = ${guest} order by id limit ${others})`,

    `insert into payouts (reference, user_id, amount_pesewas, phone, network, status, last_event_number, room, created_at)
    select ${ref("W", "n")}, ${someone}, 5000, '0240000031', 'MTN',
      case when n > ${others - waiting} then 'pending' when n % 53 = 0 then 'declined' else 'paid' end, 1, 0, at
    from ${upTo(others)}`,
    `insert into payout_events (payout_reference, number, status, detail, created_at)
    select reference, 1, status, 'Asked for.', created_at from payouts`,

    `${transfer} select 'purchase', lot, user_id, 'wallet', 'sales', price_pesewas, 0, network || ' ' || offer, created_at
    from orders where lot = reference`,
    `${transfer} select 'refund', reference, user_id, 'sales', 'wallet', price_pesewas, 0, '', created_at
    from orders where is_refunded`,
    `${transfer} select 'top_up', reference, user_id, 'momo', 'wallet', amount_pesewas, 0, '', created_at
    from top_ups where status = 'approved'`,
    `${transfer} select 'card_payment', reference, user_id, 'card', 'wallet', price_pesewas, 0, '', created_at
    from payments where status = 'paid'`,

    `insert into commissions (order_reference, user_id, amount_pesewas, memo, state, delivered_at)
    select reference, store_id, commission_pesewas, offer, case when status = 'pending' then 'undelivered' when is_refunded then 'cancelled'
      when created_at > ${now - dayMs / 2} then 'held' else 'released' end, created_at from orders where store_id is not null`,
    `insert into earnings_entries (user_id, kind, cause, change_pesewas, memo, created_at)
    select user_id, 'commission', order_reference, amount_pesewas, memo, delivered_at from commissions`,
    `insert into earnings_accounts (user_id, pending_pesewas, available_pesewas)
    select user_id, 10000000, 100000 from commissions group by 1`,
    `insert into earnings_totals (day, figure, added_pesewas, removed_pesewas)
    select ${day}, column1, sum(change_pesewas), 0
    from earnings_entries cross join (values ('pending'), ('available')) group by 1, 2`,
    `insert into earnings_totals select 'ever', figure, sum(added_pesewas), 0 from earnings_totals group by figure`,

    salesTotals(day, "true"),
    salesTotals("'ever'", "store_id is not null"),
    `insert into customer_totals (agent_id, receiver, name, count, takings_pesewas, profit_pesewas)
    select ${seller}, receiver, max(customer_name), ${salesFigures} from orders where ${isSale} group by 1, 2`,

    `insert into audit_log (actor_id, user_id, deed, created_at)
    select ${user(2)}, ${someone}, 'approved a top-up', at from ${upTo(others)}`,
    `insert into problems (id, order_reference, user_id, status, complaint, is_answered, created_at)
    select ${user("id")}, reference, user_id, iif(id <= 20, 'open', 'closed'), 'not_received', 1, created_at
    from orders where id <= ${others}`,
    `insert into batches (reference, network, size, taken_by, closed_at, created_at)
    select ${ref("B", "n")}, 'MTN', ${batchSize}, ${user(2)}, at, at from ${upTo(others)}`,
    `insert into batch_orders (batch_reference, order_reference)
    select ${ref("B", `1 + (id - 1) / ${batchSize}`)}, reference from orders where id <= ${Math.max(orders / 5, 3000)}`,

    totals("shop", "'ever'", "''"),
    totals("shop", day, "''"),
    totals("package", day, "network || '/' || offer", "'sold'", "not is_refunded"),
    totals("buyer", "'ever'", "user_id", "'sold'", `not is_refunded and user_id != ${guest}`),
    totals("agent", day, "user_id", "'sold'", "not is_refunded and buyer_level = 'Agent'"),
    `insert into supplier_totals (supplier, day, delivered, failed, open, unknown,
      charged_pesewas, estimated_pesewas, unknown_pesewas, timed, prompt, delivery_ms)
    select supplier, ${day}, count(*), 0, 0, 0, 0, sum(cost_pesewas), 0, count(*), count(*), 30000 * count(*)
    from orders where supplier is not null group by 1, 2`,
    `insert into supplier_balance_days (supplier, day, opening_pesewas, opened_at, closing_pesewas, closed_at,
      spent_pesewas, added_pesewas, margin_pesewas, closing_margin_pesewas, closing_spend_pesewas)
    select supplier, day, 100000, unixepoch(day) * 1000, 100000, unixepoch(day, '+1 day') * 1000,
      estimated_pesewas, estimated_pesewas, 0, 0, 0 from supplier_totals`,
    `insert into transfer_totals (period, kind, count, amount_pesewas)
    select ${day}, kind, count(*), sum(amount_pesewas) from transfers group by 1, 2`,
    `insert into transfer_totals (period, kind, count, amount_pesewas)
    select 'ever', kind, sum(count), sum(amount_pesewas) from transfer_totals group by 2`,
    `insert into guest_transfer_totals (period, kind, count, amount_pesewas)
    select ${day}, kind, count(*), sum(amount_pesewas) from transfers where user_id = ${guest} group by 1, 2`,
    `insert into guest_transfer_totals (period, kind, count, amount_pesewas)
    select 'ever', kind, sum(count), sum(amount_pesewas) from guest_transfer_totals group by 2`,
  ];
}
