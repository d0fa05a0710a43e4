import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Written before the gateway is called, so that neither a second job nor a rerun repeats an SMS. */
export const smsSends = sqliteTable(
  "sms_sends",
  {
    /** The job's kind and subject. */
    key: text("key").primaryKey(),
    /** The one job that may send it. */
    jobId: integer("job_id").notNull(),
    state: text("state", { enum: ["open", "sending", "sent"] }).notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("sms_sends_by_time").on(table.createdAt)],
);

/** One row for each thing that an SMS reports. Items with the same `leader` share the SMS of its job. */
export const smsItems = sqliteTable(
  "sms_items",
  {
    /** The kind and subject of its job. */
    kind: text("kind").notNull(),
    subject: text("subject").notNull(),
    /** The customer who caused it, whoever receives it. */
    userId: text("user_id").notNull(),
    /** The subject of the SMS's first item, which may be this one. */
    leader: text("leader").notNull(),
    /** For a leader: when its SMS is due, and whether later items may still join it. */
    sendAt: integer("send_at").notNull(),
    isOpen: integer("is_open", { mode: "boolean" }).notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.kind, table.subject] }),
    index("sms_items_by_leader").on(table.kind, table.leader),
    index("sms_leaders_by_user").on(table.kind, table.userId, table.sendAt).where(sql`leader = subject`),
  ],
);

/** The SMS that the gateway took, or may have taken, on each day. `parts` is what it bills. */
export const smsTotals = sqliteTable(
  "sms_totals",
  {
    day: text("day").notNull(),
    /** The kind of the job that sent them. */
    kind: text("kind").notNull(),
    messages: integer("messages").notNull(),
    parts: integer("parts").notNull(),
  },
  (table) => [primaryKey({ columns: [table.day, table.kind] })],
);

/** The reset e-mails of the last hour, for limiting each account's. */
export const emailSends = sqliteTable("email_sends", {
  jobId: integer("job_id").primaryKey(),
  userId: text("user_id").notNull(),
  createdAt: integer("created_at").notNull(),
});

/** The last day's requests for a guest's tracking links, for limiting each number's and the shop's. */
export const linkRequests = sqliteTable(
  "link_requests",
  {
    id: text("id").primaryKey(),
    phone: text("phone").notNull(),
    /** The payment whose link was asked for, or empty for all of the number's. */
    paymentReference: text("payment_reference").notNull(),
    smsCount: integer("sms_count").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("link_requests_by_phone").on(table.phone, table.createdAt),
    index("link_requests_sent").on(table.createdAt).where(sql`sms_count > 0`),
  ],
);
