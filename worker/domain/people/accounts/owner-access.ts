// For the owner's command line, which has direct access to the database. These functions check no permission,
// so the web, the bot and the API must never call them.

import { and, eq } from "drizzle-orm";
import { auditWrite, commit, newId, type Shop } from "#domain/kernel";
import { parsePhone } from "#values/phone";
import { allOk, invalid, ok, type Result } from "#values/result";
import { parseEmail, parseUsername, refuseTakenDetails } from "./details";
import { endAccess } from "./end-access";
import { clearFailuresWrite } from "./password-attempts";
import { noGrants } from "./permissions";
import { newResetLink } from "./reset-links";
import { users } from "./tables";
import { clearTwoStepWrites } from "./two-step/state";
import { type User, userColumns } from "./user";

export interface AdminDetails {
  phone: string;
  email: string;
  username: string;
}

/** No password matches the empty hash, so only the link lets anyone in. */
const awaitingLink = {
  level: "Admin",
  status: "Active",
  isOrdersOnly: false,
  ...noGrants,
  passwordHash: "",
} as const;

export function parseAdminDetails({ phone, email, username }: AdminDetails): Result<AdminDetails> {
  return allOk({ phone: parsePhone(phone), email: parseEmail(email), username: parseUsername(username) });
}

/** Creates an Admin, and returns the token of the link that sets their password. */
export async function createAdmin(shop: Shop, typed: AdminDetails): Promise<Result<string>> {
  const details = parseAdminDetails(typed);
  if (!details.ok) return details;
  const id = newId(shop.random);
  const taken = await refuseTakenDetails(shop.db, id, details.value);
  if (taken) return taken;
  const { token, writes } = newResetLink(shop, id);
  await commit(shop.db, [
    shop.db.insert(users).values({ id, ...details.value, ...awaitingLink, createdAt: shop.now() }),
    clearFailuresWrite(shop, details.value.phone),
    ...writes,
    auditWrite(shop, null, "made an Admin from the command line", id),
  ]);
  return ok(token);
}

/**
 * Makes the account an active Admin, and returns a reset token that is the only way into it. The account may
 * have been stolen, so all other access is revoked in the same transaction.
 */
export async function recoverAdmin(shop: Shop, user: User, typedEmail?: string): Promise<Result<string>> {
  const { db } = shop;
  const email = typedEmail === undefined ? ok(user.email) : parseEmail(typedEmail);
  if (!email.ok) return email;
  const taken = await refuseTakenDetails(db, user.id, { email: email.value });
  if (taken) return taken;
  if (user.level !== "Admin" && !typedEmail) {
    return invalid(
      "email",
      `Give the new Admin's e-mail address too: ${user.email} could reset the password.`,
    );
  }
  const { token, writes } = newResetLink(shop, user.id);
  await endAccess(shop, user.id, [
    db
      .update(users)
      .set({ ...awaitingLink, email: email.value })
      .where(eq(users.id, user.id)),
    ...clearTwoStepWrites(shop, user.id),
    clearFailuresWrite(shop, user.phone),
    ...writes,
    auditWrite(shop, null, "restored the account as an Admin from the command line", user.id),
  ]);
  return ok(token);
}

/** A new token for an Admin who has yet to choose a password. Null for anyone else. */
export async function renewFirstLink(shop: Shop, phone: string): Promise<string | null> {
  const [admin] = await shop.db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.phone, phone), eq(users.level, "Admin"), eq(users.passwordHash, "")));
  if (!admin) return null;
  const { token, writes } = newResetLink(shop, admin.id);
  await commit(shop.db, writes);
  return token;
}

export async function userWithPhone({ db }: Shop, typed: string): Promise<Result<User | undefined>> {
  const phone = parsePhone(typed);
  if (!phone.ok) return phone;
  const [user] = await db.select(userColumns).from(users).where(eq(users.phone, phone.value));
  return ok(user);
}

export async function hasActiveAdmin({ db }: Shop): Promise<boolean> {
  const found = await db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.level, "Admin"), eq(users.status, "Active"), eq(users.isOrdersOnly, false)))
    .limit(1);
  return found.length > 0;
}
