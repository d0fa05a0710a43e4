import { eq } from "drizzle-orm";
import { compiledRead, type Database, defineNews, type Read } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import type { Level } from "#values/levels";
import { networks } from "#values/networks";
import { packages, products } from "./tables";

export type Package = typeof packages.$inferSelect;

/** A product with every level's price and its costs. Only an admin may see all of it. */
export type Product = typeof products.$inferSelect & { packages: Package[] };

export const productNews = defineNews<Product>("products");

export type CatalogRow = { product: typeof products.$inferSelect; package: Package | null };

export async function loadCatalog(db: Database): Promise<Product[]> {
  return toCatalog(await catalogQuery(db));
}

export const catalogQuery: (db: Database) => Read<CatalogRow[]> = compiledRead((db) =>
  db
    .select({ product: products, package: packages })
    .from(packages)
    .rightJoin(products, eq(packages.productId, products.id)),
);

/** Products in the order of the networks, each with its packages in the owner's order. */
export function toCatalog(rows: CatalogRow[]): Product[] {
  return networks.flatMap((network) => {
    const own = rows.filter(({ product }) => product.network === network);
    const list = own.flatMap((row) => row.package ?? []).sort((a, b) => a.position - b.position);
    return own[0] ? { ...own[0].product, packages: list } : [];
  });
}

const priceColumns = {
  Customer: "priceCustomerPesewas",
  Agent: "priceAgentPesewas",
  SuperAgent: "priceSuperAgentPesewas",
  Admin: "priceCustomerPesewas",
} as const satisfies Record<Level, keyof Package>;

/** As much of a user as decides what they pay. */
export type Buyer = Pick<User, "level" | "specialPrices">;

/** A guest, or someone who is signed out. */
export const anyCustomer: Buyer = { level: "Customer", specialPrices: null };

/** What this buyer pays. Every door, and a store's floor, finds the price here. */
export function priceFor({ level, specialPrices }: Buyer, item: Package): number {
  return specialPrices?.[item.id] ?? levelPrice(level, item);
}

export function levelPrice(level: Level, item: Package): number {
  return item[priceColumns[level]];
}
