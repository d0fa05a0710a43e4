import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Network } from "../../../values/networks";

/** What each supplier last charged for each bundle. A row is written only when a figure in it changes. */
export const bundleCharges = sqliteTable(
  "bundle_charges",
  {
    supplier: text("supplier").notNull(),
    network: text("network").notNull().$type<Network>(),
    offer: text("offer").notNull(),
    /** An absurd figure has a row of its own, so that it does not hide a real one. */
    isCredible: integer("is_credible", { mode: "boolean" }).notNull(),
    chargePesewas: integer("charge_pesewas").notNull(),
    /** The cost at which that order was sold. */
    costPesewas: integer("cost_pesewas").notNull(),
    /** Some buyer paid less than this charge. */
    hasLost: integer("has_lost", { mode: "boolean" }).notNull(),
    /** It holds until the charge changes, or first exceeds what a buyer paid. */
    isDismissed: integer("is_dismissed", { mode: "boolean" }).notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.supplier, table.network, table.offer, table.isCredible] })],
);
