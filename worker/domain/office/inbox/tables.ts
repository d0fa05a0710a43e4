import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { users } from "#domain/people/accounts";
import type { StoredIncidentKind } from "#values/incidents";
import type { AlertKind } from "./alerts/kinds";

/** One admin's copy of an alert. It holds no facts: those are read afresh each time that it is shown. */
export const alerts = sqliteTable(
  "alerts",
  {
    /** Never used twice, since old buttons carry it. */
    id: integer("id").primaryKey({ autoIncrement: true }),
    adminId: text("admin_id")
      .notNull()
      .references(() => users.id),
    kind: text("kind").notNull().$type<AlertKind>(),
    /** What its kind is looked up by, such as a top-up's reference, a lot or an incident's subject. */
    subject: text("subject").notNull(),
    /** The kind of incident that it shows, and otherwise empty. */
    incidentKind: text("cause").notNull().$type<StoredIncidentKind | "">().default(""),
    /** Who last acted on it, at any door. */
    actorId: text("actor_id"),
    /** The chat is behind while `version` is past `shownVersion`. */
    version: integer("version").notNull().default(1),
    shownVersion: integer("shown_version").notNull().default(0),
    /** When its message was last written. Of those that are behind, the one longest untouched is edited first. */
    shownAt: integer("shown_at"),
    isSettled: integer("is_settled", { mode: "boolean" }).notNull().default(false),
    /** Null until it is sent. The alerts of a digest share one message. */
    chatId: integer("chat_id"),
    messageId: integer("message_id"),
    sentAt: integer("sent_at"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    uniqueIndex("alerts_once")
      .on(table.subject, table.incidentKind, table.kind, table.adminId)
      .where(sql`is_settled = 0`),
    index("alerts_behind").on(table.adminId).where(sql`version > shown_version`),
    index("alerts_by_message").on(table.chatId, table.messageId),
    index("alerts_by_sending").on(table.chatId, table.sentAt),
    index("alerts_by_time").on(table.createdAt),
  ],
);

/** What an admin has turned off, so that a new kind starts on. */
export const mutedAlerts = sqliteTable(
  "muted_alerts",
  {
    adminId: text("admin_id")
      .notNull()
      .references(() => users.id),
    kind: text("kind").notNull().$type<AlertKind>(),
  },
  (table) => [primaryKey({ columns: [table.adminId, table.kind] })],
);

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

/**
 * Only release 0.1.0 uses this. It is declared so that no migration drops a released table.
 * @public
 */
export const alertTurns = sqliteTable("alert_turns", {
  adminId: text("admin_id").primaryKey(),
  endsAt: integer("ends_at").notNull(),
});
