import { type Column, type SQL, sql } from "drizzle-orm";
import { parsePhone } from "#values/phone";
import { cleanLine } from "#values/text";
import { users } from "./tables";

/**
 * Matches the rows of the user who has this phone number, in any spelling, or else this username.
 * The number comes first, because anyone may take another person's number as a username.
 */
export function ofNamedUser(userIdColumn: Column, typed: string): SQL {
  const phone = parsePhone(typed);
  const username = cleanLine(typed).toLowerCase();
  return sql`${userIdColumn} = coalesce(
    (select id from ${users} where phone = ${phone.ok ? phone.value : null}),
    (select id from ${users} where username = ${username}))`;
}

/** A cross join keeps the other table as SQLite's outer loop, so that its index gives the order. */
export function joinUser(userIdColumn: Column): SQL {
  return sql`cross join ${users} on ${users.id} = ${userIdColumn}`;
}
