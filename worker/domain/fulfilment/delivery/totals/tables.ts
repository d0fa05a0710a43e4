import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/**
 * A supplier's attempts, summed by the day on which they were sent, so that no report reads them. One row holds
 * every outcome, so an attempt that moves from one to another writes one row.
 */
export const supplierTotals = sqliteTable(
  "supplier_totals",
  {
    supplier: text("supplier").notNull(),
    day: text("day").notNull(),
    delivered: integer("delivered").notNull(),
    /** Refused, failed, or found not to have been bought. */
    failed: integer("failed").notNull(),
    /** Accepted, and not yet delivered. */
    open: integer("open").notNull(),
    unknown: integer("unknown").notNull(),
    /** What the supplier said that it charged for those that are delivered or open. */
    chargedPesewas: integer("charged_pesewas").notNull(),
    /** The cost on record of those for which it did not say. */
    estimatedPesewas: integer("estimated_pesewas").notNull(),
    /** What the unknown ones cost, if they were bought. */
    unknownPesewas: integer("unknown_pesewas").notNull(),
    /** How many deliveries were timed. One that is later reported failed stays among them. */
    timed: integer("timed").notNull(),
    /** How many of those took no longer than `promptMs`. */
    prompt: integer("prompt").notNull(),
    /** The sum of their times from send to delivery. */
    deliveryMs: integer("delivery_ms").notNull(),
  },
  (table) => [primaryKey({ columns: [table.supplier, table.day] })],
);

/** How a supplier's balance moved on each day on which it was read. */
export const supplierBalanceDays = sqliteTable(
  "supplier_balance_days",
  {
    supplier: text("supplier").notNull(),
    day: text("day").notNull(),
    /** The last reading of the day before, so that no movement falls between two days. Failing that, the day's first. */
    openingPesewas: integer("opening_pesewas").notNull(),
    openedAt: integer("opened_at").notNull(),
    closingPesewas: integer("closing_pesewas").notNull(),
    closedAt: integer("closed_at").notNull(),
    /** What the shop's orders spent between the two readings, less the charges that came back. */
    spentPesewas: integer("spent_pesewas").notNull(),
    addedPesewas: integer("added_pesewas").notNull(),
    /** How far orders that were in flight or unknown may have put out the opening reading and `addedPesewas`. */
    marginPesewas: integer("margin_pesewas").notNull(),
    /** The same for the closing reading. */
    closingMarginPesewas: integer("closing_margin_pesewas").notNull(),
    /** The recent days' spend as it stood at the closing reading, from which the next reading measures. */
    closingSpendPesewas: integer("closing_spend_pesewas").notNull(),
  },
  (table) => [primaryKey({ columns: [table.supplier, table.day] })],
);
