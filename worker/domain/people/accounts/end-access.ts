import { and, type Column, eq, ne, type SQL } from "drizzle-orm";
import { commit, defineEvent, eventWrites, type Shop, type Write } from "#domain/kernel";
import { apiKeys, sessions, users } from "./tables";

/** Every way into the account ends, provided that `onlyIf` holds. */
export const accessEnded = defineEvent<{ userId: string; onlyIf?: SQL | undefined }>();

/**
 * Commits the writes and revokes the user's sessions, API keys and Telegram link, closing their sockets. They
 * end together because anyone with a session could have created the other two, and each can spend the wallet.
 * `onlyIf` is evaluated after the writes, and the result says whether it held.
 */
export async function endAccess(
  shop: Shop,
  userId: string,
  writes: Write[],
  { onlyIf, keptSessionId = "" }: { onlyIf?: SQL; keptSessionId?: string | undefined } = {},
): Promise<boolean> {
  const { db } = shop;
  const own = (table: { userId: Column }): SQL | undefined => and(eq(table.userId, userId), onlyIf);
  const unlinking = eventWrites(shop, accessEnded, { userId, onlyIf });
  const { held, ended, revoked } = await commit(db, [...writes, ...unlinking], {
    held: db
      .select({ id: users.id })
      .from(users)
      .where(own({ userId: users.id })),
    ended: db
      .delete(sessions)
      .where(and(own(sessions), ne(sessions.id, keptSessionId)))
      .returning({ id: sessions.id }),
    revoked: db.delete(apiKeys).where(own(apiKeys)).returning({ id: apiKeys.id }),
  });
  await closeSockets(shop, userId, [...ended, ...revoked]);
  return held.length > 0;
}

export async function closeSockets(shop: Shop, userId: string, ended: { id: string }[]): Promise<void> {
  const ids = ended.map(({ id }) => id);
  if (ids.length > 0) await shop.live.closeSessions(userId, ids);
}
