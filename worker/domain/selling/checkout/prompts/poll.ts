// A waiting page asks about its payment every few seconds, and all payers share the gateway's rate limit. So
// each payment has an allowance of its own, which no other payer can use up.
import { lte, sql } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { minuteMs } from "#values/dates";
import { isGuests } from "#values/guests";
import { maxChecksInMinute } from "../limits";
import type { Payment } from "../payment";
import { paymentChecks, promptPolls } from "../tables";

export const pollGapMs = 3000;
/** For when no news is expected soon, and for everything while an account is busy. */
export const slowPollGapMs = 30_000;
/** How far ahead of its allowance a page may run: a few reloads in a row are all answered afresh. */
const burstMs = 4 * pollGapMs;
/** Above this the guests' account is busy. Paystack allows 3,000 checks a minute. */
export const maxGuestChecksInMinute = 1200;

/**
 * Counts one check against a payment's allowance, and returns whether it is allowed. It is a leaky bucket:
 * each check moves `spentUntil` on by a gap, and none is allowed while that is too far ahead. `isEager` says
 * that news is expected soon.
 */
export async function allowPoll(
  shop: Shop,
  payment: Pick<Payment, "userId" | "reference">,
  isEager: boolean,
): Promise<boolean> {
  const { db } = shop;
  const now = shop.now();
  const { userId, reference } = payment;
  const minute = Math.floor(now / minuteMs);
  const max = isGuests(payment) ? maxGuestChecksInMinute : maxChecksInMinute;
  const isBusy = sql`exists (select 1 from ${paymentChecks} as used
    where used.user_id = ${userId} and used.minute = ${minute} and used.count >= ${max})`;
  const gapMs = isEager ? sql`iif(${isBusy}, ${slowPollGapMs}, ${pollGapMs})` : slowPollGapMs;
  // Ended prompts pile up without limit, so a busy account leaves them to the webhook and the sweep.
  const isWorthAsking = isEager ? sql`true` : sql`not ${isBusy}`;
  const { allowed } = await read(db, {
    allowed: db
      .insert(promptPolls)
      .select(sql`select ${reference}, ${now} + ${gapMs} where ${isWorthAsking}`)
      .onConflictDoUpdate({
        target: promptPolls.paymentReference,
        set: { spentUntil: sql`max(${promptPolls.spentUntil}, ${now}) + ${gapMs}` },
        setWhere: lte(promptPolls.spentUntil, now + burstMs),
      })
      .returning(),
    counted: db
      .insert(paymentChecks)
      .select(sql`select ${userId}, ${minute}, 1 where changes() > 0`)
      .onConflictDoUpdate({
        target: paymentChecks.userId,
        set: { minute, count: sql`iif(${paymentChecks.minute} = ${minute}, ${paymentChecks.count} + 1, 1)` },
      })
      .returning(),
  });
  return allowed.length > 0;
}
