import { and, eq, gt, type SQL, sql } from "drizzle-orm";
import { compiledRead, hashToken, newToken, type Shop, type Write } from "#domain/kernel";
import { nextMidnight } from "#values/dates";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { describeDevice } from "./device";
import { banned } from "./permissions";
import { sessions, users } from "./tables";
import { type User, userColumns } from "./user";

export type Session = typeof sessions.$inferSelect;

export interface Caller {
  user: User;
  session: Session;
}

/** The result of signing in, which is the only time that the token is available. Only its hash is stored. */
export interface SignedIn extends Caller {
  token: string;
}

export const signedOut: Refusal = refuse("unauthenticated", "Please sign in.");

const callerOf = compiledRead((db) =>
  db
    .select({ user: userColumns, session: sessions })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(and(eq(sessions.id, sql.placeholder("id")), gt(sessions.expiresAt, sql.placeholder("now")))),
);

/** Reads the user afresh each time, so that a ban or a change of level applies to the next request. */
export async function identify(shop: Shop, token: string | undefined): Promise<Result<Caller>> {
  if (!token) return signedOut;
  const [caller] = await callerOf(shop.db, { id: hashToken(token), now: shop.now() });
  if (!caller) return signedOut;
  return caller.user.status === "Banned" ? banned : ok(caller);
}

/**
 * A condition for writes that grant lasting access. An attacker can hold a request open while the account's
 * owner ends every session, so the write itself must check that the session still exists.
 */
export function stillSignedIn({ session }: Caller): SQL {
  return sql`exists (select 1 from ${sessions} where ${sessions.id} = ${session.id})`;
}

export async function signOut(shop: Shop, token: string): Promise<void> {
  const [ended] = await shop.db
    .delete(sessions)
    .where(eq(sessions.id, hashToken(token)))
    .returning();
  if (ended) await shop.live.closeSessions(ended.userId, [ended.id]);
}

/** A session that lasts until midnight in Ghana, and the write that stores it. */
export function newSession(
  shop: Shop,
  userId: string,
  userAgent?: string | null,
): { session: Session; token: string; write: Write } {
  const token = newToken(shop.random);
  const now = shop.now();
  const session = {
    id: hashToken(token),
    userId,
    device: describeDevice(userAgent),
    createdAt: now,
    expiresAt: nextMidnight(now),
  };
  return { session, token, write: shop.db.insert(sessions).values(session) };
}
