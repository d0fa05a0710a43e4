import { newId, type Shop, withRetries } from "#domain/kernel";
import { parsePhone } from "#values/phone";
import { allOk, invalid, ok, type Result } from "#values/result";
import { parseEmail, parseUsername, refuseTakenDetails } from "./details";
import { hashPassword, parsePassword } from "./passwords";
import { newSession, type SignedIn } from "./sessions";
import { users } from "./tables";
import { saveUser } from "./user";

export interface Registration {
  username: string;
  phone: string;
  email: string;
  password: string;
}

/** Opens a Customer's account and signs it in. */
export async function register(
  shop: Shop,
  typed: Registration,
  userAgent?: string | null,
): Promise<Result<SignedIn>> {
  const missing = (["username", "phone", "email", "password"] as const).find((field) => !typed[field].trim());
  if (missing) return invalid(missing, "All fields are required");
  const parsed = allOk({
    username: parseUsername(typed.username),
    phone: parsePhone(typed.phone),
    email: parseEmail(typed.email),
    password: parsePassword(typed.password, typed.phone),
  });
  if (!parsed.ok) return parsed;
  const { password, ...details } = parsed.value;
  const id = newId(shop.random);

  return withRetries(shop, async () => {
    const taken = await refuseTakenDetails(shop.db, id, details);
    if (taken) return taken;
    const account = { id, ...details, passwordHash: await hashPassword(password), createdAt: shop.now() };
    const { session, token, write } = newSession(shop, id, userAgent);
    const open = shop.db.insert(users).values(account).onConflictDoNothing({ target: users.id });
    return ok({ user: await saveUser(shop, id, [open, write]), session, token });
  });
}
