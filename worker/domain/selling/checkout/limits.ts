// Limits for each user, because all payers share the gateway's rate limit and the sweep's capacity.
import { and, eq, gt, lte, sql } from "drizzle-orm";
import { commit, newId, read, type Shop, type Write } from "#domain/kernel";
import { only } from "#values/assert";
import { hourMs, minuteMs } from "#values/dates";
import { ok, type Result, refuse } from "#values/result";
import { checkoutSlots, paymentChecks, payments } from "./tables";

/** The sweep checks each unpaid checkout some thirty times, so this caps a user at about half its checks. */
export const maxUnpaidInHour = 40;
/** A payment's page asks four times in its first minute. */
export const maxChecksInMinute = 30;

/** Longer than all the tries of one start. A start that fails holds its slot until then. */
export const slotMs = minuteMs;

/**
 * Counts a checkout against its user's limit before the gateway is called, in one statement, so that
 * checkouts started together see each other. Commit `release` with the payment, which counts from then on.
 */
export async function takeCheckoutSlot(shop: Shop, userId: string): Promise<Result<{ release: Write }>> {
  const { db } = shop;
  const [id, now] = [newId(shop.random), shop.now()];
  const { status, createdAt } = payments;
  // The unary plus makes SQLite use the user's index, and not the one that holds everyone's open payments.
  const isUnpaid = and(eq(payments.userId, userId), sql`+${status} = 'open'`, gt(createdAt, now - hourMs));
  const isOwn = eq(checkoutSlots.userId, userId);
  const isThis = and(isOwn, eq(checkoutSlots.id, id));
  const { taken } = await commit(
    db,
    [
      db.delete(checkoutSlots).where(and(isOwn, lte(checkoutSlots.expiresAt, now))),
      sql`insert into ${checkoutSlots} (user_id, id, expires_at) select ${userId}, ${id}, ${now + slotMs}
        where ${db.$count(payments, isUnpaid)} + ${db.$count(checkoutSlots, isOwn)} < ${maxUnpaidInHour}`,
    ],
    { taken: db.select().from(checkoutSlots).where(isThis) },
  );
  if (taken.length > 0) return ok({ release: db.delete(checkoutSlots).where(isThis) });
  return refuse(
    "too_many_attempts",
    `You have started ${maxUnpaidInHour} payments in the last hour without finishing them. Finish one, or try again later.`,
  );
}

/** Counts one gateway check against the user's rate limit, and returns whether it is allowed. */
export async function allowCheck({ db, now }: Shop, userId: string): Promise<boolean> {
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
