import { drizzle } from "drizzle-orm/d1";
import { secureRandom } from "#domain/core/random";
import type { Shop } from "#domain/core/shop";
import { createVault } from "#domain/core/vault";
import { objectLive, objectWallets, runnerWaker } from "../worker/objects/ports";
import { type Env, readSettings } from "./env";
import { connectServices } from "./services";

const shops = new WeakMap<Env, Shop>();

/** The domain's ports, built once from the Worker's bindings and settings. */
export function shopOf(env: Env): Shop {
  const shop = shops.get(env) ?? createShop(env);
  shops.set(env, shop);
  return shop;
}

function createShop(env: Env): Shop {
  const settings = readSettings(env);
  return {
    db: drizzle(env.DB),
    now: () => Date.now(),
    random: secureRandom,
    vault: createVault(settings.DATA_KEY),
    wallets: objectWallets(env),
    live: objectLive(env),
    url: settings.SHOP_URL,
    services: connectServices(settings, (request) => fetch(request)),
    wakeRunners: runnerWaker(env),
  };
}
