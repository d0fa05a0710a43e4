import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

// A linked chat is a way into an account, like a session, so a new password must be able to end it.
export { chatLinks } from "#domain/people/accounts/tables";

/** What the bot is waiting for from a chat. */
export const conversations = sqliteTable(
  "conversations",
  {
    chatId: integer("chat_id").primaryKey(),
    state: text("state", { mode: "json" }).notNull().$type<object>(),
    expiresAt: integer("expires_at").notNull(),
  },
  (table) => [index("conversations_by_expiry").on(table.expiresAt)],
);

/** The updates already handled. Ids arrive out of order and can restart, so each is kept for a while. */
export const seenUpdates = sqliteTable(
  "seen_updates",
  { id: integer("id").primaryKey(), createdAt: integer("created_at").notNull() },
  (table) => [index("seen_updates_by_time").on(table.createdAt)],
);

/** The chats for which Telegram has answered 429. Nothing is sent or edited there until the wait ends. */
export const chatWaits = sqliteTable("chat_waits", {
  /** A chat's id, or a channel's `@name`. */
  chat: text("chat").primaryKey(),
  endsAt: integer("ends_at").notNull(),
  /** When the last delayed message is due to be retried. */
  lastTurnAt: integer("last_turn_at").notNull(),
});
