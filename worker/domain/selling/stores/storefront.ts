// What a guest sees and pays, on the shop's own page or in an agent's store.
import { eq, sql } from "drizzle-orm";
import { compiledRead, type Database, type Read, type RowsOf, read, type Shop } from "#domain/kernel";
import {
  anyCustomer,
  catalogQuery,
  findOffer,
  type Package,
  type PricedProduct,
  priceFor,
  priceProductBy,
  toCatalog,
} from "#domain/selling/catalog";
import { afa, findNetwork } from "#values/networks";
import { mapOk, ok, type Result, refuse } from "#values/result";
import { normalizeSlug } from "#values/store-links";
import { pricePackage, withoutAfa } from "./pricing";
import { storeSettings } from "./settings";
import {
  noSuchStore,
  type PublicStore,
  type StoreWithAgent,
  selectWithAgent,
  statusOf,
  toPublicStore,
} from "./store";
import { stores } from "./tables";

export interface Storefront {
  /** Null on the shop's own page. */
  store: PublicStore | null;
  products: PricedProduct[];
}

export interface SalePrice {
  pricePesewas: number;
  /** The price less the agent's own price. Zero on the shop's own page. */
  commissionPesewas: number;
  storeId: string | null;
}

type StorefrontReads = {
  storeSettings: ReturnType<typeof storeSettings.query>;
  catalog: ReturnType<typeof catalogQuery>;
  /** Left out for the shop's own page. */
  store?: Read<StoreWithAgent[]>;
};

export type StorefrontRows = RowsOf<StorefrontReads>;

const guestsOff = refuse("forbidden", "This shop sells only to people who are signed in.");
const noAfa = refuse("unknown_offer", "An AFA registration needs an account. Please sign in.", "network");

/** A `slug` of null means the shop's own page. */
export async function getStorefront(shop: Shop, slug: string | null): Promise<Result<Storefront>> {
  return toStorefront(await read(shop.db, storefrontReads(shop.db, slug)));
}

export function storefrontReads(db: Database, slug: string | null): StorefrontReads {
  const reads = { storeSettings: storeSettings.query(db), catalog: catalogQuery(db) };
  return slug === null ? reads : { ...reads, store: storeBySlug(db, { slug: normalizeSlug(slug) }) };
}

const storeBySlug = compiledRead((db) => selectWithAgent(db).where(eq(stores.slug, sql.placeholder("slug"))));

export function toStorefront(rows: StorefrontRows): Result<Storefront> {
  return mapOk(findSeller(rows), (seller) => ({
    store: seller && toPublicStore(seller.store),
    products: withoutAfa(toCatalog(rows.catalog)).map((product) =>
      priceProductBy(product, (item) => splitPrice(rows, seller, item).pricePesewas),
    ),
  }));
}

/** The price and the agent's share of it. The bounds are applied here, at each sale, since costs and the cap move. */
export function priceSale(
  rows: StorefrontRows,
  wanted: { network: string; offer: string },
): Result<SalePrice> {
  const seller = findSeller(rows);
  if (!seller.ok) return seller;
  if (findNetwork(wanted.network) === afa) return noAfa;
  return mapOk(findOffer(toCatalog(rows.catalog), wanted), (found) =>
    splitPrice(rows, seller.value, found.package),
  );
}

/** Null for the shop itself. A guest is not told whether a store is suspended or never existed. */
function findSeller(rows: StorefrontRows): Result<StoreWithAgent | null> {
  const { allowsGuests, allowsStores } = storeSettings.from(rows.storeSettings);
  if (!rows.store) return allowsGuests ? ok(null) : guestsOff;
  const [found] = rows.store;
  if (!found) return noSuchStore;
  const status = statusOf(found.store, found.agent, allowsStores);
  if (status === "closed")
    return refuse("shop_closed", `${found.store.name} is closed for now. Please come back later.`);
  return status === "open" ? ok(found) : noSuchStore;
}

function splitPrice(rows: StorefrontRows, seller: StoreWithAgent | null, item: Package): SalePrice {
  if (!seller) return { pricePesewas: priceFor(anyCustomer, item), commissionPesewas: 0, storeId: null };
  const choices = { ...seller.store, ...storeSettings.from(rows.storeSettings) };
  const { pricePesewas, ownPricePesewas } = pricePackage(choices, seller.agent, item);
  return { pricePesewas, commissionPesewas: pricePesewas - ownPricePesewas, storeId: seller.store.id };
}
