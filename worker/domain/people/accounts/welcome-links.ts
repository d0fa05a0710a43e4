// The links with which imported users choose their first password. They are reset links that last longer.
import { and, eq, gt, lte, type SQL, sql } from "drizzle-orm";
import { among, hashToken, insertRows, type Shop, type Write } from "#domain/kernel";
import { dayMs } from "#values/dates";
import { isPerson } from "./guest-account";
import { passwordResets, users } from "./tables";
import { type User, userColumns } from "./user";

/** Long enough to reach a few thousand people by hand. */
export const welcomeDays = 14;

/** A condition on `users`. The empty hash and the `+` make SQLite use the index of users without a password. */
export const awaitsWelcome: SQL = sql`(${users.passwordHash} = '' and +${users.status} = 'Active'
  and ${users.level} != 'Admin' and ${isPerson})`;

/** A condition on `users`: a link that was made for an SMS to them still works. */
export function hasTextedLink(now: number): SQL {
  return sql`exists (select 1 from ${passwordResets} as link
    where link.user_id = ${users}.id and link.is_texted and link.expires_at > ${now})`;
}

/** A token for each user's SMS. The writes fail if one of them still has such a link, so nobody is sent two. */
export function newTextedLinks(shop: Shop, userIds: string[]): { tokens: string[]; writes: Write[] } {
  const now = shop.now();
  // 128 bits fit in one SMS, and hex has no last character that a phone would leave out of the link.
  const made = userIds.map((userId) => ({ userId, token: Buffer.from(shop.random(16)).toString("hex") }));
  const expiresAt = now + welcomeDays * dayMs;
  return {
    tokens: made.map(({ token }) => token),
    writes: [
      shop.db
        .delete(passwordResets)
        .where(and(among(passwordResets.userId, userIds), lte(passwordResets.expiresAt, now))),
      ...insertRows(
        passwordResets,
        made.map(({ userId, token }) => ({ id: hashToken(token), userId, expiresAt, isTexted: true })),
      ),
    ],
  };
}

export function cancelLinkWrite({ db }: Shop, token: string): Write {
  return db.delete(passwordResets).where(eq(passwordResets.id, hashToken(token)));
}

/** The user whom this link welcomes, who may be a new Admin. Undefined once it has expired, or they have a password. */
export async function welcomeLinkOwner({ db, now }: Shop, token: string): Promise<User | undefined> {
  const [user] = await db
    .select(userColumns)
    .from(passwordResets)
    .innerJoin(users, eq(users.id, passwordResets.userId))
    .where(
      and(
        eq(passwordResets.id, hashToken(token)),
        gt(passwordResets.expiresAt, now()),
        eq(users.passwordHash, ""),
        eq(users.status, "Active"),
      ),
    );
  return user;
}
