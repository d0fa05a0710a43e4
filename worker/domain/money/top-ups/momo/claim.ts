import { and, eq, lt, sql } from "drizzle-orm";
import { commit, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { only } from "#values/assert";
import { hourMs } from "#values/dates";
import { parseCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { paymentKeyOf } from "../payment-key";
import { requestTopUp, type TopUpRequest } from "../request-top-up";
import { spentPayments, topUps } from "../tables";
import { type TopUp, topUpByReference } from "../top-up";
import { getCodeStatus } from "./code-status";
import { matchWhere } from "./match";
import { hasNoOutcome } from "./message";
import { momoClaims, momoMessages } from "./tables";

/** Allows a few typing mistakes, but not a search through ids or amounts. */
const maxWrongClaims = 5;
const claimWindowMs = hourMs;

const tooManyClaims = refuse(
  "too_many_attempts",
  "Too many of your transaction IDs matched no payment. Try again in an hour, or leave the ID out.",
  "transactionId",
);

/** Handles "I have paid". With a trusted payment's transaction id and exact amount, it credits at once. */
export async function claimTopUp(shop: Shop, user: User, request: TopUpRequest): Promise<Result<TopUp>> {
  const codeStatus = request.code ? await getCodeStatus(shop, user, request.code) : null;
  // The code's payment may have been credited under another reference.
  if (codeStatus?.state === "credited" && codeStatus.topUp.reference !== codeStatus.code)
    return ok(codeStatus.topUp);
  const paymentKey = paymentKeyOf(request.transactionId);
  const amount = parseCedis(request.amount);
  if (paymentKey === null || !amount.ok) return requestTopUp(shop, user, request);
  if (!(await allowClaim(shop, user.id, paymentKey, amount.value))) return tooManyClaims;

  const [arrived] = await shop.db
    .select({ codes: momoMessages.codes })
    .from(momoMessages)
    .where(
      and(
        eq(momoMessages.paymentKey, paymentKey),
        eq(momoMessages.amountPesewas, amount.value),
        sql`${momoMessages.kind} = 'received' and +${momoMessages.trust} = 'trusted'`,
        hasNoOutcome,
      ),
    );
  const topUp = await requestTopUp(shop, user, request, arrived);
  if (!topUp.ok || topUp.value.status !== "pending") return topUp;
  await matchWhere(shop, eq(momoMessages.paymentKey, paymentKey));
  return ok(only(await topUpByReference(shop.db, topUp.value.reference), "the top-up"));
}

export async function pruneClaims({ db, now }: Shop): Promise<void> {
  await db.delete(momoClaims).where(lt(momoClaims.createdAt, now() - claimWindowMs));
}

/**
 * Rate-limits claims, and returns whether this one is allowed. It counts and records in one statement, so
 * that concurrent guesses cannot all pass. Repeating a claim does not count.
 */
async function allowClaim(shop: Shop, userId: string, key: string, amountPesewas: number): Promise<boolean> {
  const { db } = shop;
  const mine = eq(momoClaims.userId, userId);
  const wrongSoFar = sql`(select count(*) from ${momoClaims} where ${mine} and not exists (
    select 1 from ${spentPayments} join ${topUps} on ${topUps.reference} = ${spentPayments.topUpReference}
    where ${spentPayments.key} = ${momoClaims.paymentKey} and ${topUps.userId} = ${userId}))`;
  const { admitted } = await commit(
    db,
    [
      db.delete(momoClaims).where(and(mine, lt(momoClaims.createdAt, shop.now() - claimWindowMs))),
      sql`insert into ${momoClaims} (user_id, payment_key, amount_pesewas, created_at)
        select ${userId}, ${key}, ${amountPesewas}, ${shop.now()} where ${wrongSoFar} < ${maxWrongClaims}
        on conflict do nothing`,
    ],
    {
      admitted: db
        .select()
        .from(momoClaims)
        .where(and(mine, eq(momoClaims.paymentKey, key), eq(momoClaims.amountPesewas, amountPesewas))),
    },
  );
  return admitted.length > 0;
}
