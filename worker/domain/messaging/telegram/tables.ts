import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { userIdColumn } from "#domain/people/accounts";

/** Links one Telegram chat to one account. A private chat's id is also the person's Telegram user id. */
export const chatLinks = sqliteTable("chat_links", {
  chatId: integer("chat_id").primaryKey(),
  userId: userIdColumn().unique(),
  /** The person's name at Telegram, so that the profile can say which chat is linked. */
  name: text("name").notNull(),
  /** They have blocked the bot, so nothing is sent until they write again. */
  isBlocked: integer("is_blocked", { mode: "boolean" }).notNull().default(false),
  createdAt: integer("created_at").notNull(),
});

/** A user has at most one code, so this table needs no pruning. */
export const chatLinkCodes = sqliteTable("chat_link_codes", {
  /** The hash of the link's code. */
  id: text("id").primaryKey(),
  userId: userIdColumn().unique(),
  expiresAt: integer("expires_at").notNull(),
});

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
