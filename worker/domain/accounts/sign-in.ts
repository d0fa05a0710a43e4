import { and, eq, notExists } from "drizzle-orm";
import { parsePhone } from "#values/phone";
import { invalid, ok, type Result, refuse } from "#values/result";
import { commit } from "../core/batch";
import type { Shop } from "../core/shop";
import { tryPassword } from "./password-attempts";
import { banned } from "./permissions";
import { newSession, type SignedIn } from "./sessions";
import { sessions, users } from "./tables";
import { userColumns } from "./user";

const wrongCredentials = refuse("wrong_credentials", "Wrong phone number or password.");

export async function signIn(
  shop: Shop,
  typed: { phone: string; password: string },
): Promise<Result<SignedIn>> {
  const phone = parsePhone(typed.phone);
  if (!phone.ok) return phone;
  if (typed.password === "") return invalid("password", "Enter your password.");

  const [account] = await shop.db
    .select({ user: userColumns, passwordHash: users.passwordHash })
    .from(users)
    .where(eq(users.phone, phone.value));
  const isRight = await tryPassword(shop, phone.value, typed.password, account?.passwordHash);
  if (!isRight.ok) return isRight;
  if (!account || !isRight.value) return wrongCredentials;
  if (account.user.status === "Banned") return banned;

  const { session, token, write } = newSession(shop, account.user.id);
  // Checking a password is slow, and a reset in the meantime could not end a session that did not exist yet.
  const unchanged = shop.db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.id, account.user.id), eq(users.passwordHash, account.passwordHash)));
  const undo = shop.db.delete(sessions).where(and(eq(sessions.id, session.id), notExists(unchanged)));
  const rows = await commit(shop.db, [write, undo], { unchanged });
  return rows.unchanged.length > 0 ? ok({ user: account.user, session, token }) : wrongCredentials;
}
