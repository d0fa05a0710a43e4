import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { userIdColumn } from "#domain/people/accounts";
import type { Network } from "../../../values/networks";

export interface DraftLine {
  network: Network;
  offer: string;
  receiver: string;
  /** Its line number in the list that the buyer sent. Without one, its position in the draft is shown. */
  line?: number;
  customer?: string | undefined;
}

/** A purchase for a buyer to confirm in chat. Its id is its idempotency key, so it buys at most once. */
export const drafts = sqliteTable(
  "chat_drafts",
  {
    id: text("id").primaryKey(),
    userId: userIdColumn(),
    lines: text("lines", { mode: "json" }).notNull().$type<DraftLine[]>(),
    totalPesewas: integer("total_pesewas").notNull(),
    warnings: text("warnings", { mode: "json" }).notNull().$type<string[]>(),
    note: text("note").notNull(),
    /** Messages about how its list was read, such as what was left out. Pricing it again keeps them. */
    remarks: text("remarks", { mode: "json" }).notNull().$type<string[]>().default([]),
    /** The buyer's message that it was read from, or one part of it if Telegram split it. */
    sourceMessageId: integer("source_message_id"),
    /** Increases each time the buyer is asked again, so a button confirms only the terms shown with it. */
    version: integer("version").notNull(),
    /** It changes only once, from `open`. */
    state: text("state", { enum: ["open", "cancelled", "wallet", "card"] }).notNull(),
    paymentReference: text("payment_reference"),
    lot: text("lot"),
    /** The message that holds its buttons, and later shows the order's progress. */
    chatId: integer("chat_id"),
    messageId: integer("message_id"),
    isEndTold: integer("is_end_told", { mode: "boolean" }).notNull().default(false),
    expiresAt: integer("expires_at").notNull(),
  },
  (table) => [
    index("chat_drafts_by_expiry").on(table.expiresAt),
    index("chat_drafts_open").on(table.userId).where(sql`state = 'open'`),
  ],
);

/** A buyer's latest messages. Any of them may turn out to be one part of a paste that Telegram split. */
export const chatTexts = sqliteTable(
  "chat_texts",
  {
    chatId: integer("chat_id").notNull(),
    messageId: integer("message_id").notNull(),
    /** A hash of who first wrote it, if it was forwarded. */
    author: text("author"),
    /** By Telegram's clock, which a delayed webhook does not change. */
    sentAt: integer("sent_at").notNull(),
    length: integer("length").notNull(),
    /** The whole message, encrypted. */
    sealed: text("sealed").notNull(),
    /** It has not been answered, because more of its paste may be coming. */
    isHeld: integer("is_held", { mode: "boolean" }).notNull().default(false),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.chatId, table.messageId] }),
    index("chat_texts_by_time").on(table.createdAt),
  ],
);
