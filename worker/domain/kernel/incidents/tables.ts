import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { StoredIncidentKind } from "#values/incidents";

/** The open incidents. A row is deleted when its incident is closed. */
export const incidents = sqliteTable(
  "concerns",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    kind: text("cause").notNull().$type<StoredIncidentKind>(),
    /** The reference of the order or payment, or the name of the supplier or network. */
    subject: text("subject").notNull(),
    /** What an admin needs to decide, such as the supplier's reply. It may be sent to a chat. */
    detail: text("detail").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    uniqueIndex("concerns_once").on(table.subject, table.kind),
    index("concerns_by_cause").on(table.kind, table.createdAt),
  ],
);
