import { lte } from "drizzle-orm";
import { commit, type Shop } from "#domain/kernel";
import { dayMs } from "#values/dates";
import { passwordResets, resetCodes, sessions, signInFailures } from "./tables";

/** Deletes expired rows. This only saves space, since expiry is checked on every use. */
export async function pruneAccounts(shop: Shop): Promise<void> {
  const { db } = shop;
  await commit(db, [
    db.delete(sessions).where(lte(sessions.expiresAt, shop.now())),
    db.delete(passwordResets).where(lte(passwordResets.expiresAt, shop.now())),
    db.delete(resetCodes).where(lte(resetCodes.createdAt, shop.now() - dayMs)),
    db.delete(signInFailures).where(lte(signInFailures.failedAt, shop.now() - dayMs)),
  ]);
}
