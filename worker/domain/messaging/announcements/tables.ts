import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Audience, Channel } from "../../../values/announcements";

export const announcements = sqliteTable(
  "announcements",
  {
    id: text("id").primaryKey(),
    authorId: text("author_id").notNull(),
    audience: text("audience").notNull().$type<Audience>(),
    text: text("text").notNull(),
    /** How many could read it in the app when it was sent. */
    people: integer("people").notNull(),
    /** An admin has taken it out of the app. */
    isWithdrawn: integer("is_withdrawn", { mode: "boolean" }).notNull().default(false),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("announcements_by_time").on(table.createdAt, table.id)],
);

/** An announcement on its way by one channel. It keeps its own counts, so that no page counts recipients. */
export const mailings = sqliteTable(
  "announcement_mailings",
  {
    id: text("id").primaryKey(),
    announcementId: text("announcement_id").notNull(),
    channel: text("channel").notNull().$type<Channel>(),
    /** As it is sent by this channel. */
    text: text("text").notNull(),
    /** The price of a hundred of these messages, which is nothing for chats. */
    perHundredPesewas: integer("per_hundred_pesewas").notNull().default(0),
    /** The shop pauses one that cannot go on, until an admin resumes it. Nothing resumes a stopped one. */
    status: text("status", { enum: ["sending", "paused", "stopped", "done"] }).notNull(),
    /** Why it was paused or stopped. */
    problem: text("problem").notNull().default(""),
    total: integer("total").notNull().default(0),
    sent: integer("sent").notNull().default(0),
    /** They were banned, or had unlinked or blocked the bot, when their turn came. */
    skipped: integer("skipped").notNull().default(0),
    failed: integer("failed").notNull().default(0),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("mailings_by_announcement").on(table.announcementId),
    index("mailings_by_status").on(table.status, table.channel, table.createdAt),
  ],
);

/** Those whom a mailing has yet to reach. A row is deleted once its message is sent or skipped. */
export const recipients = sqliteTable(
  "announcement_recipients",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    mailingId: text("mailing_id").notNull(),
    userId: text("user_id").notNull(),
    /** `sending` is stored before the service is called, so that no rerun repeats a message. */
    state: text("state", { enum: ["waiting", "sending", "failed"] })
      .notNull()
      .default("waiting"),
    /** How often the service was too busy for it. */
    tries: integer("tries").notNull().default(0),
    problem: text("problem").notNull().default(""),
  },
  (table) => [index("recipients_by_mailing").on(table.mailingId, table.state)],
);

export type Mailing = typeof mailings.$inferSelect;
