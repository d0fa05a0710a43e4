// The only statements that change an earnings account. SQL works from the stored balances, so that
// stale facts can fail a transaction but can never be written.
import { type SQL, sql } from "drizzle-orm";
import { insertRows, type Shop, type Write } from "#domain/kernel";
import { accountChange, type Transfer } from "#domain/money/wallet";
import { assert } from "#values/assert";
import { dayOf } from "#values/dates";
import { earningsAccounts, earningsEntries, earningsFigures, earningsTotals } from "./tables";

/**
 * Commit these with a wallet command's transfers. A withdrawal fails the transaction if it would overdraw the
 * earnings or they are frozen, and money that comes back repays a debt first. Other transfers are ignored.
 */
export function earningsWrites(shop: Shop, userId: string, transfers: readonly Transfer[]): Write[] {
  return transfers.flatMap((transfer) => {
    const { kind, cause, memo } = transfer;
    assert(!kind.startsWith("commission"), "a commission moves only with its own row");
    const changePesewas = accountChange("earnings", transfer);
    if (changePesewas === 0) return [];
    const change = sql`select ${userId} as agent, 0 as pending, ${changePesewas} as earned`;
    return [
      ...openAccountWrites([userId]),
      ...(changePesewas > 0
        ? balanceWrites(shop, change)
        : [totalsWrite(shop, change), withdrawWrite(userId, -changePesewas)]),
      ...insertRows(earningsEntries, [{ userId, kind, cause, changePesewas, memo, createdAt: shop.now() }]),
    ];
  });
}

/** Frozen earnings still grow, but are neither moved nor paid out. */
export function freezeEarningsWrites(userId: string, isFrozen: boolean): Write[] {
  const onConflict = "on conflict do update set is_frozen = excluded.is_frozen";
  return insertRows(earningsAccounts, [{ userId, isFrozen }], onConflict);
}

export function openAccountWrites(userIds: readonly string[]): Write[] {
  const rows = userIds.map((userId) => ({ userId }));
  return insertRows(earningsAccounts, rows, "on conflict do nothing");
}

/**
 * `changes` selects one row for each `agent`, with what to add to her `pending` and to what she has `earned`.
 * A gain repays her debt first, and a loss beyond what is available becomes debt.
 */
export function balanceWrites(shop: Shop, changes: SQL): Write[] {
  return [
    totalsWrite(shop, changes),
    sql`update ${earningsAccounts} set pending_pesewas = pending_pesewas + pending,
        available_pesewas = max(${netAfter}, 0), debt_pesewas = max(-${netAfter}, 0)
      from (${changes}) where user_id = agent`,
  ];
}

const netAfter = sql`(available_pesewas - debt_pesewas + earned)`;

/** It reads the balances as they were, so it comes before the change. */
function totalsWrite(shop: Shop, changes: SQL): Write {
  return sql`insert into ${earningsTotals} (day, figure, added_pesewas, removed_pesewas)
    select period.value, figure, sum(max(change, 0)), sum(max(-change, 0)) from (
      select value as figure, case value
          when 'pending' then pending
          when 'available' then max(${netAfter}, 0) - available_pesewas
          else max(-${netAfter}, 0) - debt_pesewas end as change
      from (${changes}) cross join ${earningsAccounts} on user_id = agent
      cross join json_each(${JSON.stringify(earningsFigures)})
    ) cross join json_each(${JSON.stringify([dayOf(shop.now()), "ever"])}) as period
    where change != 0 group by period.value, figure
    on conflict do update set added_pesewas = added_pesewas + excluded.added_pesewas,
      removed_pesewas = removed_pesewas + excluded.removed_pesewas`;
}

/** An overdraft breaks the balance's CHECK, and a frozen account its NOT NULL. */
function withdrawWrite(userId: string, amountPesewas: number): Write {
  return sql`update ${earningsAccounts}
    set available_pesewas = iif(is_frozen, null, available_pesewas - ${amountPesewas}) where user_id = ${userId}`;
}
