import { and, eq, exists, ne, type SQL, sql } from "drizzle-orm";
import { invalid, ok, type Result } from "#values/result";
import { auditIfChanged } from "../audit/record";
import { commit } from "../core/batch";
import type { Shop } from "../core/shop";
import { hashToken } from "../core/vault";
import { closeSockets } from "./own-sessions";
import { confirmPassword, forgetPasswordFailures, wrongPassword } from "./password-attempts";
import { hashPassword, parsePassword } from "./passwords";
import { notWithKey } from "./permissions";
import { linkExpired, resetLinkOwner } from "./reset-links";
import type { Caller } from "./sessions";
import { apiKeys, chatLinkCodes, chatLinks, passwordResets, sessions, users } from "./tables";
import type { User } from "./user";

/** Uses up a reset link, signs the user out everywhere and revokes their API keys. */
export async function resetPassword(shop: Shop, token: string, typed: string): Promise<Result<null>> {
  const user = await resetLinkOwner(shop, token);
  if (!user.ok) return user;
  const password = parsePassword(typed, user.value.phone);
  if (!password.ok) return password;
  const link = shop.db
    .select()
    .from(passwordResets)
    .where(eq(passwordResets.id, hashToken(token)));
  const isSet = await replacePassword(shop, user.value, password.value, {
    onlyIf: exists(link),
    deed: "reset their password",
    revokesKeys: true,
  });
  return isSet ? ok(null) : linkExpired;
}

/** Signs the user out everywhere but here. */
export async function changePassword(
  shop: Shop,
  { user, session }: Caller,
  typed: { currentPassword: string; password: string },
): Promise<Result<null>> {
  if (user.viaKey) return notWithKey;
  if (typed.currentPassword === "") return invalid("currentPassword", "Enter your current password.");
  const password = parsePassword(typed.password, user.phone);
  if (!password.ok) return password;
  const hash = await confirmPassword(shop, user, typed.currentPassword);
  if (!hash.ok) return hash;
  const isSet = await replacePassword(shop, user, password.value, {
    onlyIf: eq(users.passwordHash, hash.value),
    deed: "changed their password",
    keptSessionId: session.id,
  });
  return isSet ? ok(null) : wrongPassword;
}

interface Replacement {
  /** Checked inside the batch, so that of two racing requests only one sets the password. */
  onlyIf: SQL;
  deed: string;
  keptSessionId?: string;
  revokesKeys?: boolean;
}

async function replacePassword(
  shop: Shop,
  user: User,
  password: string,
  { onlyIf, deed, keptSessionId = "", revokesKeys }: Replacement,
): Promise<boolean> {
  const { db } = shop;
  const passwordHash = await hashPassword(password);
  // The salt makes this hash ours alone, so finding it stored means that the update went through.
  const updated = db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.id, user.id), eq(users.passwordHash, passwordHash)));
  const others = and(eq(sessions.userId, user.id), ne(sessions.id, keptSessionId), exists(updated));
  const keys = revokesKeys ? and(eq(apiKeys.userId, user.id), exists(updated)) : sql`false`;
  const rows = await commit(
    db,
    [
      db
        .update(users)
        .set({ passwordHash })
        .where(and(eq(users.id, user.id), onlyIf)),
      auditIfChanged(shop, user.id, deed, user.id),
      db.delete(passwordResets).where(and(eq(passwordResets.userId, user.id), exists(updated))),
      db.delete(chatLinkCodes).where(and(eq(chatLinkCodes.userId, user.id), exists(updated))),
      db.delete(chatLinks).where(and(eq(chatLinks.userId, user.id), exists(updated))),
      forgetPasswordFailures(shop, user.phone, exists(updated)),
    ],
    {
      updated,
      ended: db.delete(sessions).where(others).returning({ id: sessions.id }),
      revoked: db.delete(apiKeys).where(keys).returning({ id: apiKeys.id }),
    },
  );
  await closeSockets(shop, user.id, [...rows.ended, ...rows.revoked]);
  return rows.updated.length > 0;
}
