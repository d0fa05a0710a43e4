// Throttles password and code guesses. The limit is per account, not per IP address, because a mobile network
// puts thousands of honest people behind one address.
import { and, eq, notExists, type SQL, sql } from "drizzle-orm";
import { commit, logWarning, type Shop, type Write } from "#domain/kernel";
import { only } from "#values/assert";
import { dayMs, minuteMs } from "#values/dates";
import { invalid, ok, type Refusal, type Result, refuse } from "#values/result";
import { plural } from "#values/text";
import { verifyPassword } from "./passwords";
import { signInFailures, twoStepSecrets, users } from "./tables";
import { isTwoStepOn } from "./two-step/state";
import type { User } from "./user";

const freeFailures = 5;
const firstWaitMs = 15_000;
/** Anyone can trigger the wait on someone else's number, so it is kept short. */
const longestWaitMs = 15 * minuteMs;

export const wrongPassword = invalid("currentPassword", "That is not your current password.");

/** Checks a signed-in user's password again. Returns the stored hash that it matched. */
export async function confirmPassword(shop: Shop, user: User, typed: string): Promise<Result<string>> {
  const stored = await shop.db.select({ hash: users.passwordHash }).from(users).where(eq(users.id, user.id));
  const { hash } = only(stored, "the caller's account");
  const isRight = await tryPassword(shop, user.phone, typed, hash);
  if (!isRight.ok) return isRight;
  return isRight.value ? ok(hash) : wrongPassword;
}

/** Whether the password is right, or a refusal while the account must wait. */
export async function tryPassword(
  shop: Shop,
  phone: string,
  password: string,
  storedHash: string | undefined,
): Promise<Result<boolean>> {
  const before = await refuseWhileWaiting(shop, phone);
  if (before) return before;
  const isRight = await verifyPassword(password, storedHash);
  // Concurrent guesses all pass the first check, so check again before revealing the result.
  const after = await refuseWhileWaiting(shop, phone);
  if (after) return after;
  await commit(shop.db, [isRight ? clearPasswordFailuresWrite(shop, phone) : countFailure(shop, phone)]);
  if (!isRight) logWarning("A wrong password");
  return ok(isRight);
}

/**
 * Counts a code as a failure before it is checked, or refuses if the account must wait. It is one statement,
 * so concurrent guesses cannot share an attempt. After a right code, the caller commits `clearFailuresWrite`.
 */
export async function reserveAttempt(shop: Shop, phone: string): Promise<Result<null>> {
  const { count, failedAt } = signInFailures;
  // The shift is capped so that it cannot overflow.
  const waitMs = sql`min(${firstWaitMs} << min(${count} - ${freeFailures}, 20), ${longestWaitMs})`;
  const mayTry = sql`${count} < ${freeFailures} or ${failedAt} + ${waitMs} <= ${shop.now()}`;
  const counted = await countFailure(shop, phone, mayTry).returning();
  if (counted.length > 0) return ok(null);
  // The wait has just ended if there is no refusal, but this guess was not counted.
  return (await refuseWhileWaiting(shop, phone, "codes")) ?? mustWait("codes", "a moment");
}

async function refuseWhileWaiting(
  shop: Shop,
  phone: string,
  guesses = "passwords",
): Promise<Refusal | undefined> {
  const [failures] = await shop.db.select().from(signInFailures).where(eq(signInFailures.phone, phone));
  if (!failures || failures.count < freeFailures) return undefined;
  const waitMs = Math.min(firstWaitMs * 2 ** (failures.count - freeFailures), longestWaitMs);
  const seconds = Math.ceil((failures.failedAt + waitMs - shop.now()) / 1000);
  if (seconds <= 0) return undefined;
  const wait = seconds > 90 ? plural(Math.ceil(seconds / 60), "minute") : plural(seconds, "second");
  return mustWait(guesses, wait);
}

function mustWait(guesses: string, wait: string): Refusal {
  return refuse("too_many_attempts", `Too many wrong ${guesses}. Try again in ${wait}.`);
}

/**
 * Clears the failure count after a right password, unless two-step verification is on. Then only a right code
 * clears it, since otherwise anyone with the password could guess codes without limit.
 */
export function clearPasswordFailuresWrite(shop: Shop, phone: string, onlyIf?: SQL): Write {
  const { db } = shop;
  const twoStep = db
    .select({ id: users.id })
    .from(users)
    .innerJoin(twoStepSecrets, isTwoStepOn(users.id))
    .where(eq(users.phone, phone));
  return db.delete(signInFailures).where(and(eq(signInFailures.phone, phone), notExists(twoStep), onlyIf));
}

/** The count follows an account to its new number, so that changing it does not end the wait. */
export function moveFailuresWrite(from: string, to: string): Write {
  return sql`insert or replace into ${signInFailures} (phone, count, failed_at)
    select ${to}, count, failed_at from ${signInFailures} where phone = ${from}`;
}

export function clearFailuresWrite(shop: Shop, phone: string): Write {
  return shop.db.delete(signInFailures).where(eq(signInFailures.phone, phone));
}

/** The count starts again after a day without a failure. */
function countFailure(shop: Shop, phone: string, onlyIf: SQL = sql`true`) {
  const failedAt = shop.now();
  const count = sql`iif(${signInFailures.failedAt} < ${failedAt - dayMs}, 1, ${signInFailures.count} + 1)`;
  return shop.db
    .insert(signInFailures)
    .values({ phone, count: 1, failedAt })
    .onConflictDoUpdate({ target: signInFailures.phone, set: { count, failedAt }, setWhere: onlyIf });
}
