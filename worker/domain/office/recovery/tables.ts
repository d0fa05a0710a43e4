import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { orders } from "#domain/selling/orders";

/** A supplier that is still being asked whether it has an order which a restore holds. */
export const restoreSearches = sqliteTable(
  "restore_searches",
  {
    orderReference: text("order_reference")
      .notNull()
      .references(() => orders.reference),
    supplier: text("supplier").notNull(),
    /** The attempt numbers that are left to ask about. */
    nextNumber: integer("next_number").notNull(),
    lastNumber: integer("last_number").notNull(),
  },
  (table) => [primaryKey({ columns: [table.orderReference, table.supplier] })],
);
