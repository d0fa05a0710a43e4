import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { userIdColumn, users } from "#domain/people/accounts";
import type { Margin } from "../../../values/store-prices";

/** Pesewas, by the id of a package. */
export type PackageAmounts = Record<string, number>;

/** An agent has one store, so her id is also the store's. */
export const stores = sqliteTable(
  "stores",
  {
    id: text("id")
      .primaryKey()
      .references(() => users.id),
    slug: text("slug").notNull().unique(),
    name: text("name").notNull(),
    /** One of the catalog's images. */
    logoId: text("logo_id"),
    /** A phone number, or empty. */
    whatsapp: text("whatsapp").notNull(),
    notice: text("notice").notNull(),
    isOpen: integer("is_open", { mode: "boolean" }).notNull(),
    /** Why an admin suspended it. Null unless it is suspended. */
    suspendedReason: text("suspended_reason"),
    margin: text("margin", { mode: "json" }).$type<Margin>(),
    /** The prices that she set one by one. They are kept here so that a purchase reads one row for all of them. */
    prices: text("prices", { mode: "json" }).$type<PackageAmounts>().notNull(),
    /** Her own price of each bundle that she has been told is priced below it. */
    warnedOf: text("warned_of", { mode: "json" }).$type<PackageAmounts>().notNull(),
    /** Goes up with each of her edits. */
    revision: integer("revision").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("stores_by_time").on(table.createdAt, table.id),
    index("stores_by_name").on(sql`lower(name)`),
  ],
);

/** Every link in use or lately given up. The primary key lets only one store have each. */
export const storeLinks = sqliteTable(
  "store_links",
  {
    slug: text("slug").primaryKey(),
    storeId: userIdColumn(),
    /** Null while the store uses it. */
    releasedAt: integer("released_at"),
  },
  (table) => [index("store_links_by_store").on(table.storeId)],
);
