import type { Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { anyCustomer, type Buyer, loadCatalog, type Package, type Product, priceFor } from "./catalog";

export interface PricedPackage {
  id: string;
  offer: string;
  sizeMb: number | null;
  pricePesewas: number;
}

/** A product as a buyer sees it: what is on sale, at their own price and no other. */
export type PricedProduct = Omit<Product, "packages"> & { packages: PricedPackage[] };

/** Someone who is signed out sees the Customer's prices. */
export async function getPriceList(shop: Shop, viewer: User | null): Promise<PricedProduct[]> {
  return (await loadCatalog(shop.db)).map((product) => priceProduct(viewer ?? anyCustomer, product));
}

export function priceProduct(buyer: Buyer, product: Product): PricedProduct {
  return priceProductBy(product, (item) => priceFor(buyer, item));
}

export function priceProductBy(product: Product, priceOf: (item: Package) => number): PricedProduct {
  const packages = product.packages
    .filter((item) => item.isOnSale)
    .map((item) => ({
      id: item.id,
      offer: item.offer,
      sizeMb: item.sizeMb,
      pricePesewas: priceOf(item),
    }));
  return { ...product, packages };
}

export async function getFullCatalog(shop: Shop, admin: User): Promise<Result<Product[]>> {
  return isAdmin(admin) ? ok(await loadCatalog(shop.db)) : adminsOnly;
}
