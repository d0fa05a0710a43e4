import { type Database, type RowsOf, read, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { catalogQuery, toCatalog } from "#domain/selling/catalog";
import { ok, type Result } from "#values/result";
import { storePath } from "#values/store-links";
import type { Margin } from "#values/store-prices";
import { priceCatalog, type StoreProduct } from "./pricing";
import { storeSettings } from "./settings";
import {
  type PublicStore,
  refuseNonAgent,
  type Store,
  type StoreStatus,
  statusOf,
  storeById,
  toPublicStore,
} from "./store";

export interface StoreDetails extends PublicStore, Pick<Store, "isOpen" | "suspendedReason" | "revision"> {
  /** The whole link, to share. */
  url: string;
  status: StoreStatus;
  margin: Margin | null;
}

/** An agent's view of her store. Until she opens one, `store` is null and `products` has the Customer prices. */
export interface OwnStore {
  store: StoreDetails | null;
  products: StoreProduct[];
  allowsStores: boolean;
  maxMarkupPercent: number;
}

export type SavedStore = OwnStore & { store: StoreDetails };

export async function getOwnStore(shop: Shop, agent: User): Promise<Result<OwnStore>> {
  return (
    refuseNonAgent(agent) ??
    ok(toOwnStore(shop, agent, await read(shop.db, ownStoreReads(shop.db, agent.id))))
  );
}

export function ownStoreReads(db: Database, agentId: string) {
  return { store: storeById(db, agentId), settings: storeSettings.query(db), catalog: catalogQuery(db) };
}

export function toOwnStore(
  shop: Shop,
  agent: User,
  rows: RowsOf<ReturnType<typeof ownStoreReads>>,
): OwnStore {
  const { allowsStores, maxMarkupPercent } = storeSettings.from(rows.settings);
  const [store] = rows.store;
  const choices = { margin: store?.margin ?? null, prices: store?.prices ?? {}, maxMarkupPercent };
  return {
    store: store ? toDetails(shop, store, statusOf(store, agent, allowsStores)) : null,
    products: priceCatalog(choices, agent, toCatalog(rows.catalog)),
    allowsStores,
    maxMarkupPercent,
  };
}

function toDetails(shop: Shop, store: Store, status: StoreStatus): StoreDetails {
  const { isOpen, suspendedReason, revision, margin } = store;
  const url = shop.url + storePath(store.slug);
  return { ...toPublicStore(store), url, status, isOpen, suspendedReason, revision, margin };
}
