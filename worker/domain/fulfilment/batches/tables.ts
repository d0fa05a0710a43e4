import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { users } from "#domain/people/accounts/tables";
import { orders } from "#domain/selling/orders/tables";
import { dataNetworks } from "../../../values/networks";

/** Orders of one network that a person hands to a supplier together. */
export const batches = sqliteTable(
  "batches",
  {
    id: integer("id").primaryKey(),
    reference: text("reference").notNull().unique(),
    network: text("network", { enum: dataNetworks }).notNull(),
    size: integer("size").notNull(),
    takenBy: text("taken_by")
      .notNull()
      .references(() => users.id),
    /** The batch in which its orders failed, if it is a redelivery. */
    redeliveryOf: text("redelivery_of"),
    /** When it was completed or released, or its last order failed. */
    closedAt: integer("closed_at"),
    /** It was never sent on, and gave its orders back. */
    isReleased: integer("is_released", { mode: "boolean" }).notNull().default(false),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("batches_by_time").on(table.createdAt),
    index("batches_open").on(table.createdAt).where(sql`closed_at is null`),
  ],
);

const orderInBatch = () => ({
  batchReference: text("batch_reference")
    .notNull()
    .references(() => batches.reference),
  orderReference: text("order_reference")
    .notNull()
    .references(() => orders.reference),
});

export const batchOrders = sqliteTable("batch_orders", orderInBatch(), (table) => [
  primaryKey({ columns: [table.batchReference, table.orderReference] }),
  index("batch_orders_by_order").on(table.orderReference),
]);

/** An order fails in a batch once, and gets one remedy: the batch that redelivers it, or else a refund. */
export const batchFailures = sqliteTable(
  "batch_failures",
  {
    ...orderInBatch(),
    redeliveredIn: text("redelivered_in").references(() => batches.reference),
    /** Why it is refunded, as the buyer sees it. */
    reason: text("reason").notNull(),
    actorId: text("actor_id").notNull(),
  },
  (table) => [primaryKey({ columns: [table.batchReference, table.orderReference] })],
);
