// An agent's own price can rise past a price that she set. The bundle then sells at her own price, so that her
// customers still find it and nobody loses money. This finds each such rise, so that she can be told of it once.
import { isDeepStrictEqual } from "node:util";
import { gt, sql } from "drizzle-orm";
import { commit, defineEvent, eventWrites, read, type Shop, type Write } from "#domain/kernel";
import { defineJob, done, handle, jobWrites, selectedJobWrites } from "#domain/kernel/outbox";
import { catalogQuery, type Product, toCatalog } from "#domain/selling/catalog";
import { priceCatalog, underpricedBundles } from "./pricing";
import { isActiveAgent, type Store, type StoreWithAgent, selectWithAgent } from "./store";
import { stores } from "./tables";

/** The payload is the agent's id. */
export const costRosePastPrice = defineEvent<string>();

/** The payload is the id after which a slice of stores begins. */
const checkPricesJob = defineJob("check_store_prices", { lane: "shop", isSingle: true });
/** Sorts before every id. */
const start = "-";
/** Keeps a slice's changes, with a few hundred prices for each store, within one bound value. */
const sliceSize = 100;

/** For any change that may move an agent's own price. A shop with no stores gets no job. */
export function checkPricesWrites(shop: Shop): Write[] {
  return selectedJobWrites(shop, checkPricesJob, sql`select ${start} as subject from ${stores} limit 1`);
}

export const checkPrices = handle(checkPricesJob, async (shop, afterId) => {
  const { db } = shop;
  const rows = await read(db, {
    slice: selectWithAgent(db).where(gt(stores.id, afterId)).orderBy(stores.id).limit(sliceSize),
    catalog: catalogQuery(db),
  });
  const catalog = toCatalog(rows.catalog);
  const changes = rows.slice.flatMap((found) => changeOfWarnings(found, catalog) ?? []);
  const toTell = changes.flatMap(({ id, hasRisen }) => (hasRisen ? id : []));
  const last = rows.slice[sliceSize - 1];
  await commit(db, [
    sql`update ${stores} set warned_of = change.value -> 'warnedOf'
      from json_each(${JSON.stringify(changes)}) as change where ${stores.id} = change.value ->> 'id'`,
    ...eventWrites(shop, costRosePastPrice, ...toTell),
    ...jobWrites(shop, checkPricesJob, last ? [last.store.id] : []),
  ]);
  return done;
});

/** Undefined when the store's agent has been told all that there is to tell. */
function changeOfWarnings(
  { store, agent }: StoreWithAgent,
  catalog: Product[],
): (Pick<Store, "id" | "warnedOf"> & { hasRisen: boolean }) | undefined {
  if (!isActiveAgent(agent)) return undefined;
  // The cap has no bearing on whether a price is too low.
  const bundles = underpricedBundles(priceCatalog({ ...store, maxMarkupPercent: 0 }, agent, catalog));
  const warnedOf = Object.fromEntries(bundles.map(({ id, ownPricePesewas }) => [id, ownPricePesewas]));
  if (isDeepStrictEqual(warnedOf, store.warnedOf)) return undefined;
  const hasRisen = bundles.some(({ id, ownPricePesewas }) => ownPricePesewas > (store.warnedOf[id] ?? 0));
  return { id: store.id, warnedOf, hasRisen };
}
