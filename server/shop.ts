import { waitUntil } from "cloudflare:workers";
import { setTimeout } from "node:timers/promises";
import { drizzle } from "drizzle-orm/d1";
import { createVault, type Shop, secureRandom } from "#domain/kernel";
import { type SavedConnection, settingsInUse } from "#domain/office/connections";
import { topicsOfTables } from "#domain/office/live";
import { registry } from "#domain/registry";
import { objectLive, objectWallets, runnerWaker } from "../worker/objects/ports";
import { type Env, readSettings, settingNames } from "./env";
import { currentConnections, forgetConnections, knownConnections } from "./saved-connections";
import { connectServices, serviceDescriptions } from "./services";

const latest = new WeakMap<Env, { values: string; shop: Shop }>();

/**
 * The domain's ports under the settings as they are now. Each request, sweep, runner's turn and wallet's
 * group asks afresh, and none keeps the answer. The same settings give the same shop.
 */
export async function shopOf(env: Env): Promise<Shop> {
  let rows: SavedConnection[];
  try {
    ({ rows } = await currentConnections(env));
  } catch (error) {
    return shopWithoutDatabase(env, error);
  }
  const values = JSON.stringify([rows, settingNames.map((name) => Reflect.get(env, name))]);
  const known = latest.get(env);
  if (known?.values === values) return known.shop;
  const shop = createShop(env, rows);
  latest.set(env, { values, shop });
  return shop;
}

/**
 * For when it is not known which keys are saved. The Worker's secrets may be older ones, so no service is connected,
 * and every query fails as that read did, so that nothing is decided without them. Error pages still draw.
 */
function shopWithoutDatabase(env: Env, error: unknown): Shop {
  const cause = error instanceof Error ? (error.cause ?? error) : error;
  const fail = (): Promise<never> => Promise.reject(cause);
  const statement = { bind: () => statement, run: fail, all: fail, raw: fail, first: fail };
  const d1 = { prepare: () => statement, batch: fail } as unknown as D1Database;
  return { ...createShop(env, []), db: drizzle(d1), services: connectServices({}) };
}

function createShop(env: Env, saved: SavedConnection[]): Shop {
  const settings = readSettings(env);
  const vault = createVault(settings.DATA_KEY);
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
    vault,
    registry,
    wallets: objectWallets(env, () => knownConnections(env)),
    live,
    url: settings.SHOP_URL,
    services: connectServices(settingsInUse(serviceDescriptions, settings, vault, saved)),
    connector: {
      secrets: () => settings,
      fetch: (request) => fetch(request),
      reload: async () => forgetConnections(),
    },
    wakeRunners: runnerWaker(env),
  };
}

function waitAtMost(ms: number, work: Promise<void>): Promise<void> {
  waitUntil(work);
  return Promise.race([work, setTimeout(ms)]);
}
