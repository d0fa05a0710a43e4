import { and, eq, exists, ne, or, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import {
  auditWrite,
  auditWriteIfChanged,
  defineEvent,
  eventWrites,
  type Shop,
  type Write,
  withRetries,
} from "#domain/kernel";
import { realEmail } from "#values/email";
import { levelLabel, levelNamed, userStatusNamed } from "#values/levels";
import { invalid, ok, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { parseEmail, refuseTakenDetails } from "./details";
import { getUser } from "./find-users";
import { type Grants, isAdmin, noGrants, type Role } from "./permissions";
import { cancelResetLinksWrite } from "./reset-links";
import { restrictionWrite } from "./restrictions";
import { users } from "./tables";
import { saveUser, type User } from "./user";

/** An admin set a user's level or status, perhaps to what it was. */
export const roleSet = defineEvent<null>();

/**
 * Only an Admin can be orders-only (staff). Without `isOrdersOnly`, an Admin keeps their current value.
 * Whoever stops being staff loses their grants, so that none comes back with a later promotion.
 */
export async function setLevel(
  shop: Shop,
  admin: User,
  userId: string,
  typed: string,
  isOrdersOnly?: boolean,
): Promise<Result<User>> {
  const level = levelNamed(typed);
  if (!level) return invalid("userLevel", "The level must be Customer, Agent, Super Agent or Admin.");
  if (isOrdersOnly && level !== "Admin") return invalid("ordersOnly", "Only an Admin can be orders only.");
  const ordersOnly = level === "Admin" ? isOrdersOnly : false;
  const change =
    ordersOnly === undefined ? { level } : { level, isOrdersOnly: ordersOnly, ...(!ordersOnly && noGrants) };
  const action = `set the level to ${levelLabel({ level, isOrdersOnly: ordersOnly ?? false })}`;
  return setRole(shop, admin, userId, change, action);
}

/** Only admins see the reason. */
export async function setStatus(
  shop: Shop,
  admin: User,
  userId: string,
  typed: string,
  typedReason?: string,
): Promise<Result<User>> {
  const status = userStatusNamed(typed);
  if (!status) return invalid("status", "The status must be Active or Banned.");
  const parsed = parseReason(typedReason);
  if (!parsed.ok) return parsed;
  const [isBan, reason] = [status === "Banned", parsed.value];
  const action = `${isBan ? "banned the account" : "lifted the ban"}${reason && `: ${reason}`}`;
  const record = restrictionWrite(shop, isBan, { userId, kind: "ban", reason, actorId: admin.id });
  return setRole(shop, admin, userId, { status }, action, [record]);
}

/** Also cancels the user's reset links, which may have gone to a stranger's inbox. */
export async function correctEmail(
  shop: Shop,
  admin: User,
  userId: string,
  typed: string,
): Promise<Result<User>> {
  return withRetries(shop, async () => {
    const user = await getUser(shop, admin, userId);
    if (!user.ok) return user;
    const email = parseEmail(typed);
    if (!email.ok) return email;
    if (email.value === user.value.email) return user;
    const taken = await refuseTakenDetails(shop.db, userId, { email: email.value });
    if (taken) return taken;
    const saved = await saveUser(shop, userId, [
      shop.db.update(users).set({ email: email.value }).where(eq(users.id, userId)),
      cancelResetLinksWrite(shop, userId),
      auditWrite(
        shop,
        admin.id,
        `changed the email from ${realEmail(user.value.email) || "none"} to ${email.value}`,
        userId,
      ),
    ]);
    return ok(saved);
  });
}

const lastAdmin = refuse(
  "last_admin",
  "The last active Admin cannot be demoted, banned or made staff. Make someone else an Admin first.",
);

/** The update itself checks for another admin, so two admins who demote each other cannot both succeed. */
async function setRole(
  shop: Shop,
  admin: User,
  userId: string,
  change: Partial<Role & Grants>,
  action: string,
  afterAudit: Write[] = [],
): Promise<Result<User>> {
  const user = await getUser(shop, admin, userId);
  if (!user.ok) return user;
  const other = alias(users, "other");
  const otherAdmins = shop.db
    .select({ id: other.id })
    .from(other)
    .where(
      and(
        eq(other.level, "Admin"),
        eq(other.status, "Active"),
        eq(other.isOrdersOnly, false),
        ne(other.id, userId),
      ),
    );
  const fields = Object.keys(change) as (keyof typeof change)[];
  const differs = or(...fields.map((field) => ne(users[field], sql.param(change[field], users[field]))));
  const leavesAnAdmin = isAdmin({ ...user.value, ...change }) ? undefined : exists(otherAdmins);
  const update = shop.db
    .update(users)
    .set(change)
    .where(and(eq(users.id, userId), differs, leavesAnAdmin));
  const saved = await withRetries(shop, () =>
    saveUser(shop, userId, [
      update,
      auditWriteIfChanged(shop, admin.id, action, userId),
      ...afterAudit,
      // A welcome link lasts for days in an SMS, which is no way into an Admin's account.
      ...(change.level === "Admin" && user.value.level !== "Admin"
        ? [cancelResetLinksWrite(shop, userId)]
        : []),
      ...eventWrites(shop, roleSet, null),
    ]),
  );
  return fields.every((field) => saved[field] === change[field]) ? ok(saved) : lastAdmin;
}
