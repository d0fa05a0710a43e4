import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Cause } from "./incident";

/** What the shop cannot settle by itself. A row is deleted when it is settled. */
export const concerns = sqliteTable(
  "concerns",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    cause: text("cause").notNull().$type<Cause>(),
    /** The reference of the order or payment, or the name of the supplier or network. */
    subject: text("subject").notNull(),
    /** What an admin needs to decide, such as the supplier's reply. It may be sent to a chat. */
    detail: text("detail").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    uniqueIndex("concerns_once").on(table.subject, table.cause),
    index("concerns_by_cause").on(table.cause, table.createdAt),
  ],
);
