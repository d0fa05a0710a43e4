import { and, eq, sql } from "drizzle-orm";
import type { User } from "../accounts/user";
import { commit, type Read } from "../core/batch";
import { newReference } from "../core/random";
import type { Database, Shop } from "../core/shop";
import { topUpCodes } from "./tables";

/** Short enough for a USSD prompt, and long enough that a typing slip is nobody else's code. */
const codeLength = 7;

/** The user's code for their next top-up. It stays the same until it is used. */
export async function reserveTopUpCode(shop: Shop, user: User): Promise<string> {
  // The insert gives way to the user's open code, and to the rare clash with someone else's.
  for (let tries = 0; tries < 5; tries++) {
    const reserve = shop.db
      .insert(topUpCodes)
      .values({ code: newTopUpCode(shop), userId: user.id, createdAt: shop.now() })
      .onConflictDoNothing();
    const { open } = await commit(shop.db, [reserve], { open: openCodeOf(shop.db, user.id) });
    if (open[0]) return open[0].code;
  }
  throw new Error("Could not find a free top-up code");
}

export function newTopUpCode(shop: Shop): string {
  return newReference(shop.random, codeLength);
}

/** Whatever could be a code in a payment's reference, in any case and among any words, spaces or marks. */
export function codesIn(reference: string): string[] {
  const compact = reference
    .slice(0, 200)
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z\d]/g, "");
  const starts = compact.matchAll(new RegExp(`(?=([A-Z]\\d[A-Z\\d]{${codeLength - 2}}))`, "g"));
  return [...new Set(Array.from(starts, ([, code = ""]) => code))];
}

export function openCodeOf(db: Database, userId: string): Read<{ code: string }[]> {
  return db
    .select({ code: topUpCodes.code })
    .from(topUpCodes)
    .where(and(eq(topUpCodes.userId, userId), sql`${topUpCodes.isUsed} = 0`));
}
