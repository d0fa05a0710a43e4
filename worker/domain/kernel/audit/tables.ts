import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const auditLog = sqliteTable(
  "audit_log",
  {
    id: integer("id").primaryKey(),
    /** Null when the shop acted by itself. */
    actorId: text("actor_id"),
    /** The user who was affected, if any. */
    userId: text("user_id"),
    /** What was done, in words that follow the actor's name: "approved top-up K7Q2M9X". */
    action: text("deed").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("audit_by_time").on(table.createdAt),
    index("audit_by_actor").on(table.actorId, table.createdAt),
    index("audit_by_user").on(table.userId, table.createdAt),
  ],
);
