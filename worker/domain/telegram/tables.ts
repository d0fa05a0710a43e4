import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { users } from "../accounts/tables";

/** A private chat's id is also its person's id at Telegram. One chat, one account. */
export const chatLinks = sqliteTable("chat_links", {
  chatId: integer("chat_id").primaryKey(),
  userId: text("user_id")
    .notNull()
    .unique()
    .references(() => users.id),
  /** The person's name at Telegram, so that the profile can say which chat is linked. */
  name: text("name").notNull(),
  /** They have blocked the bot, so nothing is sent until they write again. */
  isBlocked: integer("is_blocked", { mode: "boolean" }).notNull().default(false),
  createdAt: integer("created_at").notNull(),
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

/** Updates that were taken. Ids arrive out of order and can restart, so each is kept for a while. */
export const seenUpdates = sqliteTable(
  "seen_updates",
  { id: integer("id").primaryKey(), createdAt: integer("created_at").notNull() },
  (table) => [index("seen_updates_by_time").on(table.createdAt)],
);
