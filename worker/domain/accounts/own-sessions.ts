import { and, desc, eq, exists, gt, type SQL } from "drizzle-orm";
import { ok, type Result } from "#values/result";
import { auditIf } from "../audit/record";
import { commit, read } from "../core/batch";
import type { Shop } from "../core/shop";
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
  const { found } = await read(db, {
    found: db
      .select({ id: sessions.id, device: sessions.device, createdAt: sessions.createdAt })
      .from(sessions)
      .where(and(eq(sessions.userId, user.id), gt(sessions.expiresAt, now())))
      .orderBy(desc(eq(sessions.id, session.id)), desc(sessions.createdAt))
      .limit(maxListed + 1),
  });
  return {
    rows: found.slice(0, maxListed).map((row) => ({ ...row, isCurrent: row.id === session.id })),
    hasMore: found.length > maxListed,
  };
}

/** Ending it again, or naming someone else's, changes nothing. */
export function endSession(shop: Shop, user: User, sessionId: string): Promise<Result<null>> {
  return endSessions(shop, user, "signed out one of their devices", eq(sessions.id, sessionId));
}

/** Ends the caller's own session too. */
export function signOutEverywhere(shop: Shop, user: User): Promise<Result<null>> {
  return endSessions(shop, user, "signed out everywhere");
}

async function endSessions(shop: Shop, user: User, deed: string, which?: SQL): Promise<Result<null>> {
  if (user.viaKey) return notWithKey;
  const { db } = shop;
  const chosen = and(eq(sessions.userId, user.id), which);
  const { ended } = await commit(
    db,
    [
      auditIf(shop, exists(db.select().from(sessions).where(chosen)), {
        actorId: user.id,
        deed,
        userId: user.id,
      }),
    ],
    { ended: db.delete(sessions).where(chosen).returning({ id: sessions.id }) },
  );
  await closeSockets(shop, user.id, ended);
  return ok(null);
}

export async function closeSockets(shop: Shop, userId: string, ended: { id: string }[]): Promise<void> {
  const ids = ended.map(({ id }) => id);
  if (ids.length > 0) await shop.live.closeSessions(userId, ids);
}
