import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { restoreStore, saveStore, setStoreRules, suspendStore } from "#domain/selling/stores";
import type { World } from "../world";
import { bundles, priceFor } from "./buying";

export interface Store {
  agent: User;
  slug: string;
  /** The percentage over her own prices that she chose at each edit, which may be still on its way. */
  markups: number[];
  /** How many of those edits have been answered. */
  settledEdits: number;
  /** The owner is in the middle of suspending and restoring it. */
  isInTrouble: boolean;
  /** New for each suspension, from the answer to it until the restore is asked for. */
  suspension?: object;
}

export async function openStore(world: World, agent: User): Promise<void> {
  const store = { agent, slug: `store-${agent.id}`, markups: [40], settledEdits: 1, isInTrouble: false };
  await world.inWorker((shop) => save(shop, store, 40));
  world.stores.push(store);
}

/** An agent changes all her prices while guests are checking out. At no markup, a sale earns nothing. */
export async function changeStorePrices(world: World): Promise<void> {
  const { chance } = world;
  const store = chance.pick(world.stores);
  if (store.settledEdits < store.markups.length) return;
  const markup = chance.pick([0, 15, 25, 33, 40, 45, 50]);
  store.markups.push(markup);
  // Only an answer that it is saved tells which prices stand.
  while (!(await world.request("store's prices changed", (shop) => save(shop, store, markup))).ok);
  store.settledEdits++;
}

/** Each price that the store may have had for a bundle, since it had that many settled edits. */
export function pricesSince({ markups }: Store, settledEdits: number, ownPrice: number): number[] {
  return markups.slice(settledEdits - 1).map((markup) => withMarkup(ownPrice, markup));
}

export async function suspend(world: World): Promise<void> {
  const { chance, clock } = world;
  const [admin, store] = [chance.pick(world.admins), chance.pick(world.stores)];
  if (store.isInTrouble) return;
  store.isInTrouble = true;
  await world.request("store suspended", (shop) => suspendStore(shop, admin, store.agent.id, "Complaints."));
  store.suspension = {};
  await clock.sleep(chance.below(30_000));
  store.suspension = undefined;
  await world.request("store restored", (shop) => restoreStore(shop, admin, store.agent.id));
  store.isInTrouble = false;
}

/** At most 36 seconds, so that commissions are withdrawn while their sales can still fall through. */
export async function changeHold(world: World): Promise<void> {
  const [admin, holdHours] = [world.chance.pick(world.admins), world.chance.pick([0, 0.002, 0.01])];
  await world.request("hold changed", (shop) => setStoreRules(shop, admin, { holdHours }));
}

function save(shop: Shop, { agent, slug }: Store, markup: number) {
  const prices = bundles.map((bundle) => {
    const price = withMarkup(priceFor(agent.level, bundle), markup) / 100;
    return { network: bundle.network, offer: bundle.offer, price };
  });
  return saveStore(shop, agent, { name: slug, slug, prices });
}

function withMarkup(pesewas: number, percent: number): number {
  return Math.floor((pesewas * (100 + percent)) / 100);
}
