import { eq, sql } from "drizzle-orm";
import { compiledRead, type Database, type Read } from "#domain/kernel";
import {
  anyCustomer,
  type Buyer,
  type Package,
  type PricedPackage,
  type Product,
  priceFor,
} from "#domain/selling/catalog";
import { isAgentLevel } from "#values/levels";
import { afa, bundleName } from "#values/networks";
import { type PriceBounds, priceBounds, sellingPrice } from "#values/store-prices";
import { storeSettings } from "./settings";
import type { Store } from "./store";
import { stores } from "./tables";

/** An agent's choices and the owner's cap: with the catalog, all that decides her selling prices. */
export type SellingPrices = Pick<Store, "margin" | "prices"> & { maxMarkupPercent: number };

/** A bundle as its seller sees it. Her customers see only the fields of `PricedPackage`. */
export interface StorePackage extends PricedPackage, PriceBounds {
  /** The price that she set for this bundle, if any. It differs from `pricePesewas` once the bounds have moved past it. */
  setPricePesewas: number | null;
}

export type StoreProduct = Omit<Product, "packages"> & { packages: StorePackage[] };

export interface UnderpricedBundle {
  id: string;
  /** With its network: `MTN 1GB`. */
  name: string;
  setPricePesewas: number;
  ownPricePesewas: number;
}

const noChoices: SellingPrices = { margin: null, prices: {}, maxMarkupPercent: 0 };

/** One row, or none for a user with no store. */
export function sellingPricesQuery(db: Database, userId: string): Read<SellingPrices[]> {
  return pricesOfUser(db, { userId });
}

const pricesOfUser = compiledRead((db) =>
  db
    .select({
      margin: stores.margin,
      prices: stores.prices,
      maxMarkupPercent: storeSettings.numberIn("maxMarkupPercent"),
    })
    .from(stores)
    .where(eq(stores.id, sql.placeholder("userId"))),
);

/**
 * What an agent charges her own customer for an offer, whether or not her store is selling. It is null for a
 * buyer who is not an agent. With no store, and for AFA, it is the Customer price.
 */
export function sellingPriceOf(
  rows: SellingPrices[],
  buyer: Buyer,
  offer: { product: Pick<Product, "network">; package: Package },
): number | null {
  if (!isAgentLevel(buyer.level)) return null;
  const choices = offer.product.network === afa ? noChoices : (rows[0] ?? noChoices);
  return pricePackage(choices, buyer, offer.package).pricePesewas;
}

/** What a store offers: the data bundles that are on sale. */
export function priceCatalog(choices: SellingPrices, agent: Buyer, catalog: Product[]): StoreProduct[] {
  return withoutAfa(catalog).map((product) => ({
    ...product,
    packages: product.packages
      .filter((item) => item.isOnSale)
      .map((item) => pricePackage(choices, agent, item)),
  }));
}

/** The only place where a store finds its agent's own price. */
export function pricePackage(choices: SellingPrices, agent: Buyer, item: Package): StorePackage {
  const bounds = priceBounds(priceFor(agent, item), priceFor(anyCustomer, item), choices.maxMarkupPercent);
  const setPricePesewas = choices.prices[item.id] ?? null;
  const pricePesewas = sellingPrice(bounds, choices.margin, setPricePesewas);
  return { id: item.id, offer: item.offer, sizeMb: item.sizeMb, pricePesewas, setPricePesewas, ...bounds };
}

/** The bundles whose cost to the agent has risen past the price that she set. */
export function underpricedBundles(products: StoreProduct[]): UnderpricedBundle[] {
  return products.flatMap(({ network, packages }) =>
    packages.flatMap(({ id, offer, setPricePesewas, ownPricePesewas }) =>
      setPricePesewas !== null && setPricePesewas < ownPricePesewas
        ? { id, name: bundleName({ network, offer }), setPricePesewas, ownPricePesewas }
        : [],
    ),
  );
}

/** AFA needs a Ghana Card, which a guest's pages do not ask for. */
export function withoutAfa(catalog: Product[]): Product[] {
  return catalog.filter(({ network }) => network !== afa);
}
