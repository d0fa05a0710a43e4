// Messages that cannot go at once. Telegram's `retry_after` holds up the whole chat, not only the refused one.
import { and, eq, gt, sql } from "drizzle-orm";
import { commit, type Shop, type Write } from "#domain/kernel";
import { cancelJobWrite, defineJob, jobWrites } from "#domain/kernel/outbox";
import { only } from "#values/assert";
import { chatWaits } from "./tables";

/** The bot adds its own fields, such as the text and the buttons. */
export interface ChatMessage {
  chatId: number | string;
  /** The message that it replaces. */
  edits?: number | undefined;
}

/** The message is encrypted, since it may quote people. */
export const chatMessageJob = defineJob<ChatMessage>("chat_message", {
  lane: "telegram",
  encode: (message) => ({
    subject: message.edits ? `${message.chatId}/${message.edits}` : String(message.chatId),
    secret: JSON.stringify(message),
  }),
  decode: ({ secret }) => JSON.parse(secret),
});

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

/** Puts a message in the outbox for the bot to send. */
export async function queueMessage(shop: Shop, message: ChatMessage, afterMs: number): Promise<void> {
  await commit(shop.db, [
    ...dropQueuedEdits(shop, message),
    ...jobWrites(shop, chatMessageJob, [message], afterMs),
  ]);
}

/** Deletes any queued edit of the same message, which is older and would overwrite this one. */
export function dropQueuedEdits(shop: Shop, message: ChatMessage): Write[] {
  return message.edits ? [cancelJobWrite(shop, chatMessageJob, message)] : [];
}
