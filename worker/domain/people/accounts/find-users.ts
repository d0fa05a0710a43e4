import { and, type Column, gte, lt, type SQL, sql } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { guestAccountId } from "#values/guests";
import { parsePhone } from "#values/phone";
import { invalid, ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import { isPerson } from "./guest-account";
import { adminsOnly, isAdmin } from "./permissions";
import { users } from "./tables";
import { noSuchUser, type User, userById, userColumns } from "./user";

/** As many as fit above a phone's keyboard. */
const maxSuggestions = 5;

/** The first few users whose username or phone number starts with the text. */
export async function suggestUsers(shop: Shop, admin: User, typed: string): Promise<Result<User[]>> {
  if (!isAdmin(admin)) return adminsOnly;
  const text = cleanLine(typed).toLowerCase();
  if (text === "") return ok([]);
  const starting = (column: typeof users.phone | typeof users.username, prefix: string) =>
    shop.db
      .select(userColumns)
      .from(users)
      .where(and(startsWith(column, prefix), isPerson))
      .orderBy(column)
      .limit(maxSuggestions);
  const { byName, byPhone } = await read(shop.db, {
    byName: starting(users.username, text),
    byPhone: starting(users.phone, phonePrefix(text)),
  });
  const distinct = new Map([...byPhone, ...byName].map((user) => [user.id, user]));
  return ok([...distinct.values()].slice(0, maxSuggestions));
}

/** The user with exactly this phone number or username. */
export async function findUser(shop: Shop, admin: User, typed: string): Promise<Result<User>> {
  if (!isAdmin(admin)) return adminsOnly;
  const [user] = await shop.db
    .select(userColumns)
    .from(users)
    .where(and(ofNamedUser(users.id, typed), isPerson));
  return user ? ok(user) : invalid("user", "No user has that username or phone number.");
}

export async function getUser(shop: Shop, admin: User, id: string): Promise<Result<User>> {
  if (!isAdmin(admin)) return adminsOnly;
  const [user] = await userById(shop.db, id);
  return user && user.id !== guestAccountId ? ok(user) : noSuchUser;
}

/** Converts the start of a phone number, in any spelling, to the stored format. */
export function phonePrefix(text: string): string {
  const whole = parsePhone(text);
  if (whole.ok) return whole.value;
  return text.replace(/[ +().-]/g, "").replace(/^(?:00)?2330?|^(?=[25])/, "0") || text;
}

/** A prefix match as a range, because SQLite uses the column's index for that but scans for `LIKE`. */
export function startsWith(column: Column, prefix: string): SQL | undefined {
  return and(gte(column, prefix), lt(column, `${prefix}\u{10ffff}`));
}

/**
 * Matches the rows of the user who has this phone number, in any spelling, or else this username.
 * The number comes first, because anyone may take another person's number as a username.
 * Failing both, the word "guest" matches the guests' rows.
 */
export function ofNamedUser(userIdColumn: Column, typed: string): SQL {
  const phone = parsePhone(typed);
  const username = cleanLine(typed).toLowerCase();
  return sql`${userIdColumn} = coalesce(
    (select id from ${users} where phone = ${phone.ok ? phone.value : null}),
    (select id from ${users} where username = ${username}),
    ${/^guests?$/.test(username) ? guestAccountId : null})`;
}

/** A cross join keeps the other table as SQLite's outer loop, so that its index gives the order. */
export function joinUser(userIdColumn: Column): SQL {
  return sql`cross join ${users} on ${users.id} = ${userIdColumn}`;
}
