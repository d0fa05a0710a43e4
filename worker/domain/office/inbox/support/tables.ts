import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** What people wrote to the shop through the bot. */
export const supportMessages = sqliteTable(
  "support_messages",
  {
    id: text("id").primaryKey(),
    chatId: integer("chat_id").notNull(),
    /** The sender and the text, encrypted. */
    sealed: text("sealed").notNull(),
    isAnswered: integer("is_answered", { mode: "boolean" }).notNull().default(false),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("support_messages_by_chat").on(table.chatId, table.createdAt),
    index("support_messages_by_time").on(table.createdAt),
  ],
);
