import { and, eq, exists, ne, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { levelLabels, levelNamed, userStatusNamed } from "#values/levels";
import { invalid, ok, type Result, refuse } from "#values/result";
import { audit, auditIfChanged } from "../audit/record";
import { withRetries } from "../core/retry";
import type { Shop } from "../core/shop";
import { parseEmail, refuseTakenDetails } from "./details";
import { getUser } from "./find-users";
import { isAdmin } from "./permissions";
import { cancelResetLinks } from "./reset-links";
import { saveUser } from "./save-user";
import { users } from "./tables";
import type { User } from "./user";

export async function setLevel(
  shop: Shop,
  admin: User,
  userId: string,
  typed: string,
): Promise<Result<User>> {
  const level = levelNamed(typed);
  if (!level) return invalid("userLevel", "The level must be Customer, Agent, Super Agent or Admin.");
  return setStanding(shop, admin, userId, "level", level, `set the level to ${levelLabels[level]}`);
}

export async function setStatus(
  shop: Shop,
  admin: User,
  userId: string,
  typed: string,
): Promise<Result<User>> {
  const status = userStatusNamed(typed);
  if (!status) return invalid("status", "The status must be Active or Banned.");
  const deed = status === "Banned" ? "banned the account" : "lifted the ban";
  return setStanding(shop, admin, userId, "status", status, deed);
}

/** Also cancels the user's reset links, which may have gone to a stranger's inbox. */
export async function correctEmail(
  shop: Shop,
  admin: User,
  userId: string,
  typed: string,
): Promise<Result<User>> {
  return withRetries(async () => {
    const user = await getUser(shop, admin, userId);
    if (!user.ok) return user;
    const email = parseEmail(typed);
    if (!email.ok) return email;
    if (email.value === user.value.email) return user;
    const taken = await refuseTakenDetails(shop.db, userId, { email: email.value });
    if (taken) return taken;
    const saved = await saveUser(shop, userId, [
      shop.db.update(users).set({ email: email.value }).where(eq(users.id, userId)),
      cancelResetLinks(shop, userId),
      audit(shop, admin.id, `changed the email from ${user.value.email} to ${email.value}`, userId),
    ]);
    return ok(saved);
  });
}

const lastAdmin = refuse(
  "last_admin",
  "The last active Admin cannot be demoted or banned. Make someone else an Admin first.",
);

/** The update itself looks for another admin, so two admins who remove each other cannot both succeed. */
async function setStanding<Field extends "level" | "status">(
  shop: Shop,
  admin: User,
  userId: string,
  field: Field,
  value: User[Field],
  deed: string,
): Promise<Result<User>> {
  const user = await getUser(shop, admin, userId);
  if (!user.ok) return user;
  const other = alias(users, "other");
  const otherAdmins = shop.db
    .select({ id: other.id })
    .from(other)
    .where(and(eq(other.level, "Admin"), eq(other.status, "Active"), ne(other.id, userId)));
  const leavesAnAdmin = isAdmin({ ...user.value, [field]: value }) ? undefined : exists(otherAdmins);
  const update = shop.db
    .update(users)
    .set({ [field]: value })
    .where(and(eq(users.id, userId), ne(users[field], sql`${value}`), leavesAnAdmin));
  const saved = await withRetries(() =>
    saveUser(shop, userId, [update, auditIfChanged(shop, admin.id, deed, userId)]),
  );
  return saved[field] === value ? ok(saved) : lastAdmin;
}
