import { waitUntil } from "cloudflare:workers";
import { setTimeout } from "node:timers/promises";
import { drizzle } from "drizzle-orm/d1";
import { createVault, type Shop, secureRandom } from "#domain/kernel";
import { topicsOfTables } from "#domain/office/live";
import { registry } from "#domain/registry";
import { objectLive, objectWallets, runnerWaker } from "../worker/objects/ports";
import { type Env, readSettings, settingNames } from "./env";
import { connectServices } from "./services";

const latest = new WeakMap<Env, { values: string; shop: Shop }>();

/**
 * The domain's ports under the settings as they are now. Each request, sweep, runner's turn and wallet's
 * group asks afresh, and none keeps the answer. The same settings give the same shop.
 */
export async function shopOf(env: Env): Promise<Shop> {
  const values = JSON.stringify(settingNames.map((name) => Reflect.get(env, name)));
  const known = latest.get(env);
  if (known?.values === values) return known.shop;
  const shop = createShop(env);
  latest.set(env, { values, shop });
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
    waitAtMost,
    random: secureRandom,
    vault: createVault(settings.DATA_KEY),
    registry,
    wallets: objectWallets(env),
    live,
    url: settings.SHOP_URL,
    services: connectServices(settings),
    wakeRunners: runnerWaker(env),
  };
}

function waitAtMost(ms: number, work: Promise<void>): Promise<void> {
  waitUntil(work);
  return Promise.race([work, setTimeout(ms)]);
}
