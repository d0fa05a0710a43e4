// Telegram's `retry_after` is applied to the whole chat, and not only to the message that was refused.
import { and, eq, gt, sql } from "drizzle-orm";
import { commit, type Shop, type Write } from "#domain/kernel";
import { only } from "#values/assert";
import { chatWaits } from "./tables";

/** Telegram takes about one message or edit a second for a chat. */
export const chatPaceMs = 1000;

/**
 * How long a message to this chat must wait, or 0. Waiting messages get turns a second apart, so that they
 * keep their order and do not all retry at once. `writes` commit in the same round trip.
 */
export async function waitForChat(
  { db, now }: Shop,
  chatId: number | string,
  writes: readonly Write[] = [],
): Promise<number> {
  const at = now();
  const { turns } = await commit(db, writes, {
    turns: db
      .update(chatWaits)
      .set({ lastTurnAt: sql`${chatWaits.lastTurnAt} + ${chatPaceMs}` })
      .where(and(eq(chatWaits.chat, String(chatId)), gt(chatWaits.endsAt, at)))
      .returning(),
  });
  return turns[0] ? turns[0].lastTurnAt - at : 0;
}

/** Records a 429, and returns how long the refused message must wait for its turn. */
export async function startChatWait(
  { db, now }: Shop,
  chatId: number | string,
  retryAfterMs: number,
): Promise<number> {
  const at = now();
  const endsAt = at + retryAfterMs;
  const turns = await db
    .insert(chatWaits)
    .values({ chat: String(chatId), endsAt, lastTurnAt: endsAt })
    .onConflictDoUpdate({
      target: chatWaits.chat,
      set: {
        endsAt: sql`max(${chatWaits.endsAt}, ${endsAt})`,
        lastTurnAt: sql`max(${chatWaits.lastTurnAt} + ${chatPaceMs}, ${endsAt})`,
      },
    })
    .returning();
  return only(turns, "the chat's wait").lastTurnAt - at;
}
