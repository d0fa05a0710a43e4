import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** A row for each service whose settings an admin has ever saved. It stays when they are removed. */
export const connections = sqliteTable("connections", {
  service: text("service").primaryKey(),
  /** The settings, sealed under `DATA_KEY`. Null once they are removed. */
  sealed: text("sealed"),
  /** Counts the changes. One that was decided on an older version sets it to null, and so fails. */
  version: integer("version").notNull(),
  /** A restore brought the settings back, and no admin has confirmed them. */
  isRestored: integer("is_restored", { mode: "boolean" }).notNull(),
  /** The service has had a key that moves real money. */
  wasLive: integer("was_live", { mode: "boolean" }).notNull(),
  /** Why the service has not taken the webhook's address, or empty before the first try. Null if nothing is due. */
  webhookProblem: text("webhook_problem"),
  /** The last change, in words that follow the admin's name. */
  change: text("change").notNull(),
  changedBy: text("changed_by").notNull(),
  changedAt: integer("changed_at").notNull(),
});
