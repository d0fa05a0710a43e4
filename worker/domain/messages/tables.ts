import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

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
