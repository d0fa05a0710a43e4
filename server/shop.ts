import { waitUntil } from "cloudflare:workers";
import { setTimeout } from "node:timers/promises";
import { drizzle } from "drizzle-orm/d1";
import { secureRandom } from "#domain/kernel/crypto/random";
import { createVault } from "#domain/kernel/crypto/vault";
import type { Shop } from "#domain/kernel/shop";
import { topicsOfTables } from "#domain/office/live/topics";
import { registry } from "#domain/registry";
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
  const live = objectLive(env);
  function onChange(tables: string[]): void {
    const topics = topicsOfTables(tables);
    if (topics.length > 0) waitUntil(live.tellAdmins(topics));
  }
  return {
    db: Object.assign(drizzle(env.DB), { onChange }),
    now: () => Date.now(),
    sleep: setTimeout,
    random: secureRandom,
    vault: createVault(settings.DATA_KEY),
    registry,
    wallets: objectWallets(env),
    live,
    url: settings.SHOP_URL,
    services: connectServices(settings, (request) => fetch(request)),
    wakeRunners: runnerWaker(env),
  };
}
