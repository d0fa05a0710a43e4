import { sql } from "drizzle-orm";
import { check, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { networks } from "../../../values/networks";
import { productStatuses } from "../../../values/statuses";

/** Products' images, logos and app icons, kept apart so that no list reads them. A product's old image stays, so its address works. */
export const productImages = sqliteTable("product_images", {
  /** A hash of the content, so that an address always means the same bytes. */
  id: text("id").primaryKey(),
  contentType: text("content_type").notNull(),
  /** Text, since D1 sends a blob as a JSON array of numbers. */
  base64: text("base64").notNull(),
});

export const products = sqliteTable("products", {
  id: text("id").primaryKey(),
  network: text("network", { enum: networks }).notNull().unique(),
  status: text("status", { enum: productStatuses }).notNull(),
  /** Shown before paying, such as how long a bundle lasts. */
  note: text("note").notNull().default(""),
  imageId: text("image_id").references(() => productImages.id),
  /** Goes up with each change to the note, image or packages. */
  revision: integer("revision").notNull().default(1),
});

export const packages = sqliteTable(
  "packages",
  {
    id: text("id").primaryKey(),
    productId: text("product_id")
      .notNull()
      .references(() => products.id),
    position: integer("position").notNull(),
    offer: text("offer").notNull(),
    /** Null when the offer is not an amount of data. */
    sizeMb: integer("size_mb"),
    priceCustomerPesewas: integer("price_customer_pesewas").notNull(),
    priceAgentPesewas: integer("price_agent_pesewas").notNull(),
    priceSuperAgentPesewas: integer("price_super_agent_pesewas").notNull(),
    /** What the shop pays. Zero when the owner has not said. */
    costPesewas: integer("cost_pesewas").notNull(),
    isOnSale: integer("is_on_sale", { mode: "boolean" }).notNull().default(true),
  },
  (table) => [
    check(
      "packages_prices",
      sql`min(${table.priceCustomerPesewas}, ${table.priceAgentPesewas}, ${table.priceSuperAgentPesewas}) > 0 and ${table.costPesewas} >= 0`,
    ),
  ],
);
