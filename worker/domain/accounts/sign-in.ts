import { eq } from "drizzle-orm";
import { parsePhone } from "#values/phone";
import { invalid, ok, type Result, refuse } from "#values/result";
import { commit } from "../core/batch";
import type { Shop } from "../core/shop";
import { tryPassword } from "./password-attempts";
import { banned } from "./permissions";
import { newSession, type SignedIn } from "./sessions";
import { users } from "./tables";
import { userColumns } from "./user";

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
  if (!account || !isRight.value) return refuse("wrong_credentials", "Wrong phone number or password.");
  if (account.user.status === "Banned") return banned;

  const { session, token, write } = newSession(shop, account.user.id);
  await commit(shop.db, [write]);
  return ok({ user: account.user, session, token });
}
