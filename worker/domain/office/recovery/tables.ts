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
    /** The supplier's key at the backup, if that is known. */
    keyId: text("key_id"),
    /** The attempt numbers that are left to ask about. */
    nextNumber: integer("next_number").notNull(),
    lastNumber: integer("last_number").notNull(),
  },
  (table) => [primaryKey({ columns: [table.orderReference, table.supplier] })],
);

/**
 * What comparing the restored books with Paystack has found. It is emptied when a reconciliation starts or ends.
 * `reference` is a payout's or a payment's, which the books may lack.
 */
export const restoreFindings = sqliteTable(
  "restore_findings",
  {
    kind: text("kind", { enum: ["payout", "refund"] }).notNull(),
    reference: text("reference").notNull(),
    /**
     * `missing`: the books lack the payout or the payment. `differs`: they have the payment, but not its refund.
     * `left_out`: an admin chose to leave that so.
     */
    state: text("state", {
      enum: ["unchecked", "agrees", "settled", "missing", "differs", "left_out"],
    }).notNull(),
    amountPesewas: integer("amount_pesewas").notNull(),
    /** Where a transfer went, and when it or a refund was made, as far as Paystack says. */
    phone: text("phone"),
    sentAt: integer("sent_at"),
  },
  (table) => [primaryKey({ columns: [table.kind, table.reference] })],
);
