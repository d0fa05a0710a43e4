// Guessing is slowed for each account, not for each address: a mobile network puts
// thousands of honest people behind one address.
import { eq, sql } from "drizzle-orm";
import { dayMs, minuteMs } from "#values/dates";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { plural } from "#values/text";
import { commit, type Write } from "../core/batch";
import type { Shop } from "../core/shop";
import { verifyPassword } from "./passwords";
import { signInFailures } from "./tables";

const freeFailures = 5;
const firstWaitMs = 15_000;
/** Anyone can cause the wait on someone else's number, so it stays short. */
const longestWaitMs = 15 * minuteMs;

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
  // Guesses sent together all pass the first look, so look again before giving the verdict.
  const after = await refuseWhileWaiting(shop, phone);
  if (after) return after;
  await commit(shop.db, [isRight ? forgetFailures(shop, phone) : countFailure(shop, phone)]);
  return ok(isRight);
}

async function refuseWhileWaiting(shop: Shop, phone: string): Promise<Refusal | undefined> {
  const [failures] = await shop.db.select().from(signInFailures).where(eq(signInFailures.phone, phone));
  if (!failures || failures.count < freeFailures) return undefined;
  const waitMs = Math.min(firstWaitMs * 2 ** (failures.count - freeFailures), longestWaitMs);
  const seconds = Math.ceil((failures.failedAt + waitMs - shop.now()) / 1000);
  if (seconds <= 0) return undefined;
  const wait = seconds > 90 ? plural(Math.ceil(seconds / 60), "minute") : plural(seconds, "second");
  return refuse("too_many_attempts", `Too many wrong passwords. Try again in ${wait}.`);
}

export function forgetFailures(shop: Shop, phone: string): Write {
  return shop.db.delete(signInFailures).where(eq(signInFailures.phone, phone));
}

/** The count starts again after a day without a failure. */
function countFailure(shop: Shop, phone: string): Write {
  const failedAt = shop.now();
  const count = sql`iif(${signInFailures.failedAt} < ${failedAt - dayMs}, 1, ${signInFailures.count} + 1)`;
  return shop.db
    .insert(signInFailures)
    .values({ phone, count: 1, failedAt })
    .onConflictDoUpdate({ target: signInFailures.phone, set: { count, failedAt } });
}
