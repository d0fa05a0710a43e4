import { and, eq } from "drizzle-orm";
import { commit, type Shop, withRetries } from "#domain/kernel";
import { only } from "#values/assert";
import { isUsableBcrypt, isWhollyChecked } from "./bcrypt";
import { hashPassword, verifyPassword } from "./passwords";
import { users } from "./tables";

/**
 * Replaces an imported bcrypt hash, which `password` has just matched, with the shop's own kind. The password
 * stays the same, so no session ends and no reset is recorded. Returns the hash that now stands for this
 * password, or undefined if the password was changed meanwhile.
 */
export async function upgradeHash(
  shop: Shop,
  userId: string,
  password: string,
  matchedHash: string,
): Promise<string | undefined> {
  // A slip in the part that bcrypt ignores would otherwise become the password.
  if (!isUsableBcrypt(matchedHash) || !isWhollyChecked(password)) return matchedHash;
  const { db } = shop;
  const passwordHash = await hashPassword(password);
  const replace = db
    .update(users)
    .set({ passwordHash })
    .where(and(eq(users.id, userId), eq(users.passwordHash, matchedHash)));
  const stored = db.select({ hash: users.passwordHash }).from(users).where(eq(users.id, userId));
  const rows = await withRetries(shop, () => commit(db, [replace], { stored }));
  const { hash } = only(rows.stored, "the account");
  // Another sign-in with the same password may have replaced it first.
  return hash === passwordHash || (await verifyPassword(password, hash)) ? hash : undefined;
}
