// Guests have no account, but orders, payments and transfers each belong to a user. All guests' rows belong to
// this reserved one, whose wallet holds what the shop owes them. It cannot sign in, and no list or count has it.
import { type SQL, sql } from "drizzle-orm";
import { insertRows, type Shop, type Write } from "#domain/kernel";
import { guestAccountId } from "#values/guests";
import { users } from "./tables";

/** A condition on `users` that leaves the reserved account out. */
export const isPerson: SQL = sql`${users.id} != ${guestAccountId}`;

/** Creates the account if it is missing. Commit this before a guest's first row. */
export function guestAccountWrites(shop: Shop): Write[] {
  // Nobody can type these: usernames are lower case, and the others are no phone number, address or hash.
  const details = { username: "Guest", phone: "no account", email: "guest", passwordHash: "" };
  return insertRows(
    users,
    [{ id: guestAccountId, ...details, createdAt: shop.now() }],
    "on conflict do nothing",
  );
}
