import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Level } from "../../../values/levels";
import type { NotificationKind } from "./wording";

/** What a user is told in the app. A row holds the facts, which `wording.ts` puts into words. */
export const notifications = sqliteTable(
  "notifications",
  {
    /** Never used twice, so that a broadcast is not taken as read by those who read a withdrawn one. */
    id: integer("id").primaryKey({ autoIncrement: true }),
    /** Null for a broadcast: one row for every user of its `levels` who had joined by then. */
    userId: text("user_id"),
    levels: text("levels", { mode: "json" }).$type<readonly Level[]>(),
    kind: text("kind").notNull().$type<NotificationKind>(),
    /** Each cause makes one notification of a kind. */
    cause: text("cause").notNull(),
    /** The reference of the order, top-up, payment or payout. */
    subject: text("subject").notNull().default(""),
    /** The bundle and its receiver, for an order. */
    label: text("label").notNull().default(""),
    /** The lot of the orders that it is about, or empty when they are of several. */
    lot: text("lot").notNull().default(""),
    /** How many orders or top-ups it is about. */
    count: integer("count").notNull().default(1),
    amountPesewas: integer("amount_pesewas").notNull().default(0),
    /** What someone wrote: a reason, a reply or an announcement. */
    detail: text("detail").notNull().default(""),
    /** Always false for a broadcast. See `broadcastReads`. */
    isRead: integer("is_read", { mode: "boolean" }).notNull().default(false),
    /** When it last had something new to say. */
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    uniqueIndex("notifications_once").on(table.kind, table.cause),
    index("notifications_by_user").on(table.userId, table.createdAt),
    index("notifications_unread").on(table.userId, table.createdAt).where(sql`is_read = 0`),
    index("notifications_by_time").on(table.createdAt),
  ],
);

/** Who has read each broadcast. */
export const broadcastReads = sqliteTable(
  "broadcast_reads",
  {
    notificationId: integer("notification_id").notNull(),
    userId: text("user_id").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.notificationId, table.userId] })],
);
