import { and, eq, sql } from "drizzle-orm";
import { among, commit, type Database, newReference, type Read, type Shop, type Write } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { topUpCodes, topUps } from "./tables";

/** Short enough for a USSD prompt, and long enough that a typing mistake is not someone else's code. */
const codeLength = 7;

/**
 * Returns the user's code for their next top-up, which stays the same until it is used. The `first` writes
 * run before the lookup, and may mark the current code as used.
 */
export async function reserveTopUpCode(shop: Shop, user: User, first: Write[] = []): Promise<string> {
  // The insert does nothing if the user has an unused code, or on a rare collision with someone else's.
  for (let tries = 0; tries < 5; tries++) {
    const reserve = shop.db
      .insert(topUpCodes)
      .values({ code: newTopUpCode(shop), userId: user.id, createdAt: shop.now() })
      .onConflictDoNothing();
    const { open } = await commit(shop.db, [...first, reserve], { open: openCodeOf(shop.db, user.id) });
    if (open[0]) return open[0].code;
  }
  throw new Error("Could not find a free top-up code");
}

/** The writes that open a pending top-up, under the given unused code or else a new one. */
export function openTopUp(
  shop: Shop,
  unusedCode: string | undefined,
  request: Pick<
    typeof topUps.$inferInsert,
    "userId" | "amountPesewas" | "transactionId" | "paymentKey" | "paidTo"
  >,
): { reference: string; writes: Write[] } {
  const { db } = shop;
  const reference = unusedCode ?? newTopUpCode(shop);
  const row = { userId: request.userId, createdAt: shop.now() };
  const useCode = unusedCode
    ? markCodesUsedWrites(db, [unusedCode])
    : [db.insert(topUpCodes).values({ ...row, code: reference, isUsed: true })];
  const open = db.insert(topUps).values({ ...row, ...request, reference, status: "pending" });
  return { reference, writes: [...useCode, open] };
}

/** A used code is not offered again, but a later payment that carries it still belongs to its user. */
export function markCodesUsedWrites(db: Database, codes: string[]): Write[] {
  return codes.length === 0
    ? []
    : [db.update(topUpCodes).set({ isUsed: true }).where(among(topUpCodes.code, codes))];
}

function newTopUpCode(shop: Shop): string {
  return newReference(shop.random, codeLength);
}

/** Finds everything in a payment's reference that could be a code, ignoring case, spaces and punctuation. */
export function codesIn(reference: string): string[] {
  const compact = reference
    .slice(0, 200)
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z\d]/g, "");
  const starts = compact.matchAll(new RegExp(`(?=([A-Z]\\d[A-Z\\d]{${codeLength - 2}}))`, "g"));
  return [...new Set(Array.from(starts, ([, code = ""]) => code))];
}

/** No row unless the code is this user's. */
export function ownCode(db: Database, userId: string, code: string): Read<{ code: string }[]> {
  return db
    .select({ code: topUpCodes.code })
    .from(topUpCodes)
    .where(and(eq(topUpCodes.code, code), eq(topUpCodes.userId, userId)));
}

export function openCodeOf(db: Database, userId: string): Read<{ code: string }[]> {
  return db
    .select({ code: topUpCodes.code })
    .from(topUpCodes)
    .where(and(eq(topUpCodes.userId, userId), sql`${topUpCodes.isUsed} = 0`));
}
