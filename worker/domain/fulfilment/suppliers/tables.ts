import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Network } from "../../../values/networks";

/** Each supplier's package list, as last read. One with no row for a network is taken to sell every size. */
export const supplierPackages = sqliteTable(
  "supplier_packages",
  {
    supplier: text("supplier").notNull(),
    network: text("network").notNull().$type<Network>(),
    sizeMb: integer("size_mb").notNull(),
    pricePesewas: integer("price_pesewas").notNull(),
  },
  (table) => [primaryKey({ columns: [table.supplier, table.network, table.sizeMb] })],
);

/** How reading each supplier's package list has gone. */
export const packageLists = sqliteTable("package_lists", {
  supplier: text("supplier").primaryKey(),
  /** The id of the supplier's key at the last try. Another account may have other prices. */
  account: text("account").notNull(),
  /** When the list in use was read. Null while none is in use. */
  readAt: integer("read_at"),
  triedAt: integer("tried_at").notNull(),
});
