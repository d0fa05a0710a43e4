// For the owner's command line, which has the database itself and so is asked for no proof.
// No door may call these.
import { and, eq } from "drizzle-orm";
import { audit } from "#domain/kernel/audit/record";
import { newId } from "#domain/kernel/crypto/random";
import { commit } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { parsePhone } from "#values/phone";
import { allOk, invalid, ok, type Result } from "#values/result";
import { parseEmail, parseUsername, refuseTakenDetails } from "./details";
import { endAccess } from "./end-access";
import { forgetFailures } from "./password-attempts";
import { onlyResetLink } from "./reset-links";
import { users } from "./tables";
import { clearSecondStep } from "./two-step/clear";
import { type User, userColumns } from "./user";

export interface AdminDetails {
  phone: string;
  email: string;
  username: string;
}

/** No password matches the empty hash, so only the link lets anyone in. */
const awaitingLink = { level: "Admin", status: "Active", isOrdersOnly: false, passwordHash: "" } as const;

export function parseAdminDetails({ phone, email, username }: AdminDetails): Result<AdminDetails> {
  return allOk({ phone: parsePhone(phone), email: parseEmail(email), username: parseUsername(username) });
}

/** Gives the token of the link that sets the new admin's password. */
export async function createAdmin(shop: Shop, typed: AdminDetails): Promise<Result<string>> {
  const details = parseAdminDetails(typed);
  if (!details.ok) return details;
  const id = newId(shop.random);
  const taken = await refuseTakenDetails(shop.db, id, details.value);
  if (taken) return taken;
  const { token, writes } = onlyResetLink(shop, id);
  await commit(shop.db, [
    shop.db.insert(users).values({ id, ...details.value, ...awaitingLink, createdAt: shop.now() }),
    forgetFailures(shop, details.value.phone),
    ...writes,
    audit(shop, null, "made an Admin from the command line", id),
  ]);
  return ok(token);
}

/**
 * Makes the account an active Admin that only the returned token opens. It may be in a stranger's
 * hands, so every other way into it ends in the same batch.
 */
export async function recoverAdmin(shop: Shop, user: User, typedEmail?: string): Promise<Result<string>> {
  const { db } = shop;
  const email = parseEmail(typedEmail ?? user.email);
  if (!email.ok) return email;
  const taken = await refuseTakenDetails(db, user.id, { email: email.value });
  if (taken) return taken;
  if (user.level !== "Admin" && !typedEmail) {
    return invalid(
      "email",
      `Give the new Admin's e-mail address too: ${user.email} could reset the password.`,
    );
  }
  const { token, writes } = onlyResetLink(shop, user.id);
  await endAccess(shop, user.id, [
    db
      .update(users)
      .set({ ...awaitingLink, email: email.value })
      .where(eq(users.id, user.id)),
    ...clearSecondStep(shop, user.id),
    forgetFailures(shop, user.phone),
    ...writes,
    audit(shop, null, "restored the account as an Admin from the command line", user.id),
  ]);
  return ok(token);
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
