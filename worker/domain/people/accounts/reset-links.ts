import { and, eq, gt, type SQL, sql } from "drizzle-orm";
import { auditWrite, commit, hashToken, newToken, type Shop, type Write } from "#domain/kernel";
import { hourMs } from "#values/dates";
import { ok, type Result, refuse } from "#values/result";
import { parseEmail } from "./details";
import { getUser } from "./find-users";
import { passwordResets, users } from "./tables";
import { type User, userColumns } from "./user";

export const linkLifeMs = hourMs;
/** Enough for someone whose e-mail is slow, and too few to flood an inbox. Welcome links do not count. */
const maxActiveLinks = 3;

export const resetEmailSent = "Password reset email sent. Please check your inbox.";
/** Everyone gets this same list of causes of a missing e-mail, so it reveals nothing about an address. */
export const resetRequested = `${resetEmailSent} If nothing arrives in a few minutes, look in your spam folder and check that you typed the address you registered with. We send at most ${maxActiveLinks} links an hour, and an earlier one may still work. Support can also give you a link.`;
export const linkExpired = refuse(
  "link_expired",
  "This reset link has expired or has already been used. Please ask for a new one.",
);

/** A link for whoever has this address. `owner` selects their id as `subject`, if `write` stored the link. */
export function requestedLink(
  shop: Shop,
  typedEmail: string,
): Result<{ token: string; write: Write; owner: SQL }> {
  const email = parseEmail(typedEmail);
  if (!email.ok) return email;
  const token = newToken(shop.random);
  const id = hashToken(token);
  const now = shop.now();
  const write = sql`insert into ${passwordResets} (id, user_id, expires_at)
    select ${id}, ${users.id}, ${now + linkLifeMs} from ${users}
    where ${users.email} = ${email.value} and ${users.status} = 'Active' and (
      select count(*) from ${passwordResets}
      where ${passwordResets.userId} = ${users.id} and ${passwordResets.expiresAt} > ${now}
        and ${passwordResets.expiresAt} <= ${now + linkLifeMs}
    ) < ${maxActiveLinks}`;
  return ok({ token, write, owner: sql`select user_id as subject from ${passwordResets} where id = ${id}` });
}

/** A link for an admin to pass on by hand. It replaces the user's earlier links. */
export async function handOutResetLink(
  shop: Shop,
  admin: User,
  userId: string,
): Promise<Result<{ token: string; expiresAt: number }>> {
  const user = await getUser(shop, admin, userId);
  if (!user.ok) return user;
  const { writes, ...link } = newResetLink(shop, userId);
  await commit(shop.db, [...writes, auditWrite(shop, admin.id, "made a password reset link", userId)]);
  return ok(link);
}

/** A new link, and the writes that store it in place of the user's earlier ones. */
export function newResetLink(
  shop: Shop,
  userId: string,
): { token: string; expiresAt: number; writes: Write[] } {
  const token = newToken(shop.random);
  const expiresAt = shop.now() + linkLifeMs;
  const store = shop.db.insert(passwordResets).values({ id: hashToken(token), userId, expiresAt });
  return { token, expiresAt, writes: [cancelResetLinksWrite(shop, userId), store] };
}

/** Returns the user whose password this token can still set, without using the token up. */
export async function resetLinkOwner(shop: Shop, token: string): Promise<Result<User>> {
  const [user] = await shop.db
    .select(userColumns)
    .from(passwordResets)
    .innerJoin(users, eq(users.id, passwordResets.userId))
    .where(and(eq(passwordResets.id, hashToken(token)), gt(passwordResets.expiresAt, shop.now())));
  return user ? ok(user) : linkExpired;
}

export function cancelResetLinksWrite(shop: Shop, userId: string): Write {
  return shop.db.delete(passwordResets).where(eq(passwordResets.userId, userId));
}
