import { eq } from "drizzle-orm";
import { auditWrite, type Shop, withRetries } from "#domain/kernel";
import { parsePhone } from "#values/phone";
import { allOk, ok, type Result } from "#values/result";
import { parseText } from "#values/text";
import { parseUsername, refuseTakenDetails } from "./details";
import { moveFailuresWrite } from "./password-attempts";
import { notWithKey } from "./permissions";
import { users } from "./tables";
import { saveUser, type User } from "./user";

/** A field that is left out stays as it is. */
export type ProfileChange = Partial<
  Record<"username" | "phone" | "firstName" | "lastName", string | undefined>
>;

export async function updateProfile(shop: Shop, user: User, typed: ProfileChange): Promise<Result<User>> {
  if (user.viaKey) return notWithKey;
  const name = (field: "firstName" | "lastName", label: string): Result<string> =>
    parseText(typed[field] ?? user[field], { field, label, maxLength: 60, optional: true });
  const parsed = allOk({
    username: parseUsername(typed.username ?? user.username),
    phone: parsePhone(typed.phone ?? user.phone),
    firstName: name("firstName", "First name"),
    lastName: name("lastName", "Last name"),
  });
  if (!parsed.ok) return parsed;
  const details = parsed.value;
  // Admins know a user by username and phone number, so the audit log records the old values.
  const auditWrites = (["username", "phone"] as const)
    .filter((field) => details[field] !== user[field])
    .map((field) =>
      auditWrite(shop, user.id, `changed their ${field} from ${user[field]} to ${details[field]}`, user.id),
    );

  return withRetries(shop, async () => {
    const taken = await refuseTakenDetails(shop.db, user.id, details);
    if (taken) return taken;
    const update = shop.db
      .update(users)
      .set({ ...details, ...(details.phone !== user.phone && { phoneChangedAt: shop.now() }) })
      .where(eq(users.id, user.id));
    return ok(
      await saveUser(shop, user.id, [update, moveFailuresWrite(user.phone, details.phone), ...auditWrites]),
    );
  });
}
