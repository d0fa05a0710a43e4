// The statements that keep users' special prices. The catalog decides what they are.
import { and, eq, isNotNull, sql } from "drizzle-orm";
import type { Database, Read, Shop, Write } from "#domain/kernel";
import { users } from "./tables";
import type { User } from "./user";

export type SpecialBuyer = Pick<User, "id" | "username" | "level" | "specialPrices">;

/** Far more than an owner sets by hand. It bounds what a page reads to warn of them. */
const maxSpecialBuyers = 500;

export function countSpecialPrices({ specialPrices }: Pick<User, "specialPrices">): number {
  return Object.keys(specialPrices ?? {}).length;
}

export function specialBuyersQuery(db: Database): Read<SpecialBuyer[]> {
  const { id, username, level, specialPrices } = users;
  return db
    .select({ id, username, level, specialPrices })
    .from(users)
    .where(isNotNull(specialPrices))
    .orderBy(username)
    .limit(maxSpecialBuyers);
}

/** If the user's prices are no longer those of `old`, the username is null and the transaction fails. */
export function specialPricesWrite({ db }: Shop, old: User, prices: User["specialPrices"]): Write {
  const isCurrent = sql`${users.specialPrices} is ${old.specialPrices && JSON.stringify(old.specialPrices)}`;
  return db
    .update(users)
    .set({ specialPrices: prices, username: sql`iif(${isCurrent}, ${users.username}, null)` })
    .where(eq(users.id, old.id));
}

/** Takes these packages out of everyone's special prices. */
export function dropSpecialPricesWrites({ db }: Shop, packageIds: readonly string[]): Write[] {
  if (packageIds.length === 0) return [];
  // A JSON merge patch removes each key that it sets to null.
  const patch = JSON.stringify(Object.fromEntries(packageIds.map((id) => [id, null])));
  const rest = sql`json_patch(${users.specialPrices}, ${patch})`;
  return [
    db
      .update(users)
      .set({ specialPrices: sql`nullif(${rest}, '{}')` })
      .where(and(isNotNull(users.specialPrices), sql`${rest} <> ${users.specialPrices}`)),
  ];
}
