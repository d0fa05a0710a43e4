// Every payer shares the shop's allowance of calls at the gateway, and its sweep.
import { and, eq, gt, type SQL, sql } from "drizzle-orm";
import { only } from "#values/assert";
import { hourMs, minuteMs } from "#values/dates";
import { type Refusal, refuse } from "#values/result";
import { read } from "../core/batch";
import type { Shop } from "../core/shop";
import { paymentChecks, payments } from "./tables";

/** The sweep asks about each some thirty times, so one user can take about half of its checks at most. */
export const maxUnpaidInHour = 40;
/** A payment's page asks four times in its first minute. */
export const maxChecksInMinute = 30;

export const tooManyUnpaid: Refusal = refuse(
  "too_many_attempts",
  `You have started ${maxUnpaidInHour} payments in the last hour without finishing them. Finish one, or try again later.`,
);

export function unpaidInLastHour({ now }: Shop, userId: string): SQL<number> {
  const { status, createdAt } = payments;
  // The plus keeps SQLite on the user's index, off the one that holds everyone's open payments.
  const where = and(eq(payments.userId, userId), sql`+${status} = 'open'`, gt(createdAt, now() - hourMs));
  return sql`(select count(*) from ${payments} where ${where})`;
}

/** Counts one check of this user's, and says whether it is within the limit. */
export async function takeCheck({ db, now }: Shop, userId: string): Promise<boolean> {
  const minute = Math.floor(now() / minuteMs);
  const count = sql`iif(${paymentChecks.minute} = ${minute}, ${paymentChecks.count} + 1, 1)`;
  const { taken } = await read(db, {
    taken: db
      .insert(paymentChecks)
      .values({ userId, minute, count: 1 })
      .onConflictDoUpdate({ target: paymentChecks.userId, set: { minute, count } })
      .returning(),
  });
  return only(taken, "the count of checks").count <= maxChecksInMinute;
}
