import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const jobs = sqliteTable(
  "jobs",
  {
    id: integer("id").primaryKey(),
    kind: text("kind").notNull(),
    /** The reference or id of what the job is about. */
    subject: text("subject").notNull(),
    /** A secret that the job needs, encrypted. */
    sealed: text("sealed"),
    status: text("status", { enum: ["waiting", "done", "dead"] })
      .notNull()
      .default("waiting"),
    runAt: integer("run_at").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("jobs_due").on(table.status, table.runAt)],
);
