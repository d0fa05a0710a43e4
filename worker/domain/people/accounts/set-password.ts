import { and, eq, exists, isNotNull, type SQL, sql } from "drizzle-orm";
import { auditWriteIfChanged, hashToken, type Shop } from "#domain/kernel";
import { parsePhone } from "#values/phone";
import { allOk, invalid, ok, type Result } from "#values/result";
import { endAccess } from "./end-access";
import { recordResetWrite } from "./last-reset";
import { clearPasswordFailuresWrite, confirmPassword, wrongPassword } from "./password-attempts";
import { hashPassword, parsePassword } from "./passwords";
import { notWithKey } from "./permissions";
import {
  cancelResetCodesWrite,
  mayResetByCode,
  parseResetCode,
  resetCodeOwner,
  tryResetCode,
  wrongCode,
} from "./reset-codes";
import { linkExpired, resetLinkOwner } from "./reset-links";
import type { Caller } from "./sessions";
import { passwordResets, resetCodes, users } from "./tables";
import type { User } from "./user";

/** Uses up a reset link, and ends every other way into the account. */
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
    action: "reset their password",
    isReset: true,
  });
  return isSet ? ok(null) : linkExpired;
}

/** Uses up a reset code, and ends every other way into the account. A slip in the new password costs no try. */
export async function resetPasswordByCode(
  shop: Shop,
  typed: { phone: string; code: string; password: string },
): Promise<Result<null>> {
  const parsed = allOk({
    phone: parsePhone(typed.phone),
    code: parseResetCode(typed.code),
    password: parsePassword(typed.password, typed.phone),
  });
  if (!parsed.ok) return parsed;
  const { phone, code, password } = parsed.value;
  const requestId = await tryResetCode(shop, phone, code);
  if (!requestId.ok) return requestId;
  const user = await resetCodeOwner(shop, requestId.value);
  if (!user) return wrongCode;
  const unused = shop.db
    .select()
    .from(resetCodes)
    .where(and(eq(resetCodes.id, requestId.value), isNotNull(resetCodes.codeHash)));
  const isSet = await replacePassword(shop, user, password, {
    onlyIf: sql`${exists(unused)} and ${mayResetByCode} and ${users.phone} = ${phone}`,
    action: "reset their password with a code",
    isReset: true,
  });
  return isSet ? ok(null) : wrongCode;
}

/** Ends every other way into the account but this session. */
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
    action: "changed their password",
    isReset: false,
    keptSessionId: session.id,
  });
  return isSet ? ok(null) : wrongPassword;
}

interface Replacement {
  /** Checked inside the transaction, so that only one of two racing requests sets the password. */
  onlyIf: SQL;
  action: string;
  /** The old password was not given. */
  isReset: boolean;
  keptSessionId?: string;
}

async function replacePassword(
  shop: Shop,
  user: User,
  password: string,
  { onlyIf, action, isReset, keptSessionId }: Replacement,
): Promise<boolean> {
  const { db } = shop;
  const passwordHash = await hashPassword(password);
  // The salt makes this hash unique, so finding it stored proves that this update went through.
  const updated = db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.id, user.id), eq(users.passwordHash, passwordHash)));
  const isSet = exists(updated);
  const writes = [
    db
      .update(users)
      .set({ passwordHash })
      .where(and(eq(users.id, user.id), onlyIf)),
    auditWriteIfChanged(shop, user.id, action, user.id),
    db.delete(passwordResets).where(and(eq(passwordResets.userId, user.id), isSet)),
    cancelResetCodesWrite(shop, user.phone, isSet),
    clearPasswordFailuresWrite(shop, user.phone, isSet),
    ...(isReset ? [recordResetWrite(shop, user.id, isSet)] : []),
  ];
  return endAccess(shop, user.id, writes, { onlyIf: isSet, keptSessionId });
}
