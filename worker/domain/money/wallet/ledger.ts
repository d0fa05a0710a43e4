import { sql } from "drizzle-orm";
import { compiledWrite, insertRows, jsonChunks, type Shop, type Write } from "#domain/kernel";
import { users } from "#domain/people/accounts";
import { assert } from "#values/assert";
import { dayOf } from "#values/dates";
import { guestAccountId } from "#values/guests";
import { sumOf } from "#values/money";
import { balanceChange, debtChange, paidInChange, type TransferKind, transferKinds } from "./accounts";
import { debtChecks, guestTransferTotals, paidInTotals, transfers, transferTotals } from "./tables";

export interface Transfer {
  kind: TransferKind;
  cause: string;
  amountPesewas: number;
  memo: string;
}

export type Posting = Transfer & { actorId: string | null };

/**
 * The only statements that move money. SQL computes each balance from the stored one, so a stale balance in
 * memory can fail the transaction but can never be written. `debtPesewas` is what the user owed when the caller
 * decided, so a credit made outside the wallet's queue fails for a debtor, and never passes the debt by.
 */
export function ledgerWrites(
  shop: Shop,
  userId: string,
  postings: readonly Posting[],
  debtPesewas = 0,
): Write[] {
  if (postings.length === 0) return [];
  const now = shop.now();
  let changePesewas = 0;
  const rows = postings.map((posting) => {
    const { kind, cause, amountPesewas, memo, actorId } = posting;
    assert(Number.isSafeInteger(amountPesewas) && amountPesewas > 0, "a transfer is whole, positive pesewas");
    changePesewas += balanceChange(posting);
    const { from, to } = transferKinds[kind];
    return [kind, cause, from, to, amountPesewas, changePesewas, memo, actorId];
  });
  return [
    ...jsonChunks(rows).map((json) => insertTransfers({ userId, now, json })),
    changeBalance({ userId, changePesewas }),
    ...debtWrites(userId, postings, debtPesewas),
    ...totalWrites(transferTotals, postings, now),
    ...(userId === guestAccountId
      ? totalWrites(guestTransferTotals, postings, now)
      : paidInWrites(userId, postings)),
  ];
}

/** A cause moves money only once, so its second and later bookings are `CAUSE/2` and so on. */
export function numberedCause(cause: string, number: number): string {
  return number === 1 ? cause : `${cause}/${number}`;
}

const placeholder = sql.placeholder;

const insertTransfers = compiledWrite(sql`
  insert into ${transfers}
    (kind, cause, from_account, to_account, amount_pesewas, balance_after_pesewas, memo, actor_id, user_id, created_at)
  select value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4,
    (select balance_pesewas from ${users} where id = ${placeholder("userId")}) + (value ->> 5),
    value ->> 6, value ->> 7, ${placeholder("userId")}, ${placeholder("now")}
  from json_each(${placeholder("json")})`);

const changeBalance = compiledWrite(sql`
  update ${users} set balance_pesewas = balance_pesewas + ${placeholder("changePesewas")} where id = ${placeholder("userId")}`);

/** A purchase from the wallet neither credits it nor changes a debt, so it needs none of these. */
function debtWrites(userId: string, postings: readonly Posting[], debtPesewas: number): Write[] {
  const changesDebt = postings.some((posting) => debtChange(posting) !== 0);
  if (!changesDebt && !postings.some((posting) => balanceChange(posting) > 0)) return [];
  assert(!changesDebt || userId !== guestAccountId, "the guests' pooled wallet never owes");
  const changePesewas = sumOf(postings, debtChange);
  return [
    ...(changesDebt ? [changeDebt({ userId, changePesewas })] : []),
    checkDebt({ userId, expectedPesewas: debtPesewas + changePesewas }),
  ];
}

const changeDebt = compiledWrite(sql`
  update ${users} set wallet_debt_pesewas = wallet_debt_pesewas + ${placeholder("changePesewas")} where id = ${placeholder("userId")}`);

const checkDebt = compiledWrite(sql`
  insert or replace into ${debtChecks} (user_id, debt_pesewas, expected_pesewas, balance_pesewas)
  select id, wallet_debt_pesewas, ${placeholder("expectedPesewas")}, balance_pesewas from ${users}
  where id = ${placeholder("userId")} and (wallet_debt_pesewas != 0 or ${placeholder("expectedPesewas")} != 0)`);

function paidInWrites(userId: string, postings: readonly Posting[]): Write[] {
  const amountPesewas = sumOf(postings, paidInChange);
  const add = "on conflict do update set amount_pesewas = amount_pesewas + excluded.amount_pesewas";
  return amountPesewas === 0 ? [] : insertRows(paidInTotals, [{ userId, amountPesewas }], add);
}

function totalWrites(table: typeof transferTotals, postings: readonly Posting[], now: number): Write[] {
  const rows = [...new Set(postings.map(({ kind }) => kind))].flatMap((kind) => {
    const ofKind = postings.filter((posting) => posting.kind === kind);
    const amountPesewas = sumOf(ofKind, (posting) => posting.amountPesewas);
    return [dayOf(now), "ever"].map((period) => ({ period, kind, count: ofKind.length, amountPesewas }));
  });
  return insertRows(
    table,
    rows,
    "on conflict do update set count = count + excluded.count, amount_pesewas = amount_pesewas + excluded.amount_pesewas",
  );
}
