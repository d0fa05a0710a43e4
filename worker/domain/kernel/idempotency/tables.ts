import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** One row for each spent idempotency key. A refused request leaves its key free. */
export const commandKeys = sqliteTable(
  "command_keys",
  {
    /** The actor's id, or `shop`. */
    scope: text("scope").notNull(),
    key: text("key").notNull(),
    fingerprint: text("fingerprint").notNull(),
    receipt: text("receipt", { mode: "json" }).notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.scope, table.key] })],
);
