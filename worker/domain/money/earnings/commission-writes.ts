// What an order's transaction does to its commission. Each statement looks at the row's own state,
// so it is right whether or not a release committed just before it.
import { type SQL, sql } from "drizzle-orm";
import { among, insertRows, type Shop, type Write } from "#domain/kernel";
import { selectedJobWrites } from "#domain/kernel/outbox";
import { balanceWrites, openAccountWrites } from "./balances";
import { announceWrites } from "./news";
import { reverseCommissionJob } from "./reverse-commission";
import { commissions, earningsEntries } from "./tables";

type NewCommission = Pick<
  typeof commissions.$inferSelect,
  "orderReference" | "userId" | "amountPesewas" | "memo"
>;

export function addCommissionWrites(shop: Shop, added: readonly NewCommission[]): Write[] {
  if (added.length === 0) return [];
  const rows = added.map((commission) => ({ ...commission, state: "undelivered" as const }));
  const entries = added.map(({ orderReference: cause, userId, amountPesewas: changePesewas, memo }) => ({
    kind: "commission" as const,
    cause,
    userId,
    changePesewas,
    memo,
    createdAt: shop.now(),
  }));
  const isAdded = ofOrders(added.map(({ orderReference }) => orderReference));
  return [
    ...openAccountWrites(added.map(({ userId }) => userId)),
    ...insertRows(commissions, rows),
    ...insertRows(earningsEntries, entries),
    ...balanceWrites(
      shop,
      sql`select user_id as agent, sum(amount_pesewas) as pending, 0 as earned
        from ${commissions} where ${isAdded} group by +user_id`,
    ),
    ...announceWrites(shop, isAdded),
  ];
}

/** `paymentOf` finds the reference of the payment that bought an order. */
export function startHoldWrites(
  shop: Shop,
  references: readonly string[],
  paymentOf: (orderReference: SQL) => SQL,
): Write[] {
  if (references.length === 0) return [];
  return [
    sql`update ${commissions} set state = 'held', delivered_at = ${shop.now()},
        payment_reference = ${paymentOf(sql`commissions.order_reference`)}
      where ${ofOrders(references)} and state = 'undelivered'`,
    ...announceWrites(shop, ofOrders(references)),
  ];
}

/** For orders that turn out not to have arrived. A commission that has been released stays so. */
export function undoHoldWrites(references: readonly string[]): Write[] {
  if (references.length === 0) return [];
  return [
    sql`update ${commissions} set state = 'undelivered', delivered_at = null
      where ${ofOrders(references)} and +state = 'held'`,
  ];
}

/**
 * Takes commissions back, once. The agent's balances change here, so that she cannot withdraw what is owed back.
 * This runs in the guests' wallet, and a wallet command posts only its owner's transfers, so hers follows as a job.
 */
export function takeBackWrites(shop: Shop, references: readonly string[]): Write[] {
  if (references.length === 0) return [];
  const standing = sql`${ofOrders(references)} and state in ('undelivered', 'held', 'released')`;
  const released = sql`from ${commissions} where ${ofOrders(references)} and state = 'released'`;
  return [
    ...balanceWrites(
      shop,
      sql`select user_id as agent, -sum(iif(state = 'released', 0, amount_pesewas)) as pending,
          -sum(iif(state = 'released', amount_pesewas, 0)) as earned
        from ${commissions} where ${standing} group by +user_id`,
    ),
    sql`insert into ${earningsEntries} (user_id, kind, cause, change_pesewas, memo, created_at)
      select user_id, 'commission_reversal', order_reference, -amount_pesewas, memo, ${shop.now()} ${released}`,
    ...selectedJobWrites(shop, reverseCommissionJob, sql`select order_reference as subject ${released}`),
    ...announceWrites(shop, standing),
    sql`update ${commissions} set state = iif(state = 'released', 'reversing', 'cancelled') where ${standing}`,
  ];
}

function ofOrders(references: readonly string[]): SQL {
  return among(commissions.orderReference, references);
}
