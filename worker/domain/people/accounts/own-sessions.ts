import { and, desc, eq, exists, gt } from "drizzle-orm";
import { auditWrite, auditWriteIf, commit, type Shop } from "#domain/kernel";
import { ok, type Result } from "#values/result";
import { closeSockets, endAccess } from "./end-access";
import { notWithKey } from "./permissions";
import type { Caller, Session } from "./sessions";
import { sessions } from "./tables";
import type { User } from "./user";

export interface OwnSessions {
  /** The caller's own first, then the newest. */
  rows: (Pick<Session, "id" | "device" | "createdAt"> & { isCurrent: boolean })[];
  hasMore: boolean;
}

/** Sessions last a day at most, so only a program that signs in for each call has more. */
const maxListed = 20;

export async function listSessions({ db, now }: Shop, { user, session }: Caller): Promise<OwnSessions> {
  const found = await db
    .select({ id: sessions.id, device: sessions.device, createdAt: sessions.createdAt })
    .from(sessions)
    .where(and(eq(sessions.userId, user.id), gt(sessions.expiresAt, now())))
    .orderBy(desc(eq(sessions.id, session.id)), desc(sessions.createdAt))
    .limit(maxListed + 1);
  return {
    rows: found.slice(0, maxListed).map((row) => ({ ...row, isCurrent: row.id === session.id })),
    hasMore: found.length > maxListed,
  };
}

/** Does nothing if the session has already ended or belongs to someone else. */
export async function endSession(shop: Shop, user: User, sessionId: string): Promise<Result<null>> {
  if (user.viaKey) return notWithKey;
  const { db } = shop;
  const isOwn = and(eq(sessions.userId, user.id), eq(sessions.id, sessionId));
  const entry = { actorId: user.id, action: "signed out one of their devices", userId: user.id };
  const audit = auditWriteIf(shop, exists(db.select().from(sessions).where(isOwn)), entry);
  const { ended } = await commit(db, [audit], {
    ended: db.delete(sessions).where(isOwn).returning({ id: sessions.id }),
  });
  await closeSockets(shop, user.id, ended);
  return ok(null);
}

/** Revokes all the user's sessions, including the caller's, with their API keys and Telegram link. */
export async function signOutEverywhere(shop: Shop, user: User): Promise<Result<null>> {
  if (user.viaKey) return notWithKey;
  await endAccess(shop, user.id, [auditWrite(shop, user.id, "signed out everywhere", user.id)]);
  return ok(null);
}
