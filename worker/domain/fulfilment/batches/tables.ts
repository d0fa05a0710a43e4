import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { users } from "#domain/people/accounts";
import { orders } from "#domain/selling/orders";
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
    /** True if the batch was undone without being sent, so that its orders wait again. */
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

/** An order fails at most once in a batch. It is then redelivered in another batch, or else refunded. */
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
