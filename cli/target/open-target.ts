import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { drizzle } from "drizzle-orm/d1";
import { secureRandom } from "#domain/kernel/crypto/random";
import { createVault, type Vault } from "#domain/kernel/crypto/vault";
import type { Shop } from "#domain/kernel/shop";
import { localWallets } from "#domain/money/wallet/local-wallets";
import { CommandError, type Flags } from "../command";
import { readEnvFile, type Settings } from "../local/env-file";
import { pendingMigrations } from "../local/migrations";
import type { Database } from "../local/runtime";
import { openLiveDatabase, openLocalDatabase } from "./databases";
import { LIVE_FOLDER } from "./live-folder";

export interface Target {
  /** It has no outside services and tells no open page. The running shop's sweep takes up its jobs. */
  shop: Shop;
  d1: Database;
  /** As kept and given, not yet checked. */
  settings: Settings;
  isRemote: boolean;
}

/**
 * Opens the local or live shop that `TARGET_FLAGS` name for one piece of work, with the domain
 * running in this process. The database's constraints keep its wallets safe beside the live
 * objects. Load this module on demand: it brings the whole domain.
 */
export async function withTarget<T>(flags: Flags, work: (target: Target) => Promise<T>): Promise<T> {
  const { data = ".data", remote, "env-file": envFile } = flags;
  const given = envFile ? readEnvFile(envFile) : {};
  const { d1, kept, close } = await (remote ? openLiveDatabase() : openLocalDatabase(resolve(data)));
  const settings = { ...kept, ...given };
  try {
    return await work({ shop: shopOn(d1, settings), d1, settings, isRemote: Boolean(remote) });
  } finally {
    await close();
  }
}

/** For work that writes, which is safe only on the tables of this release. */
export function withCurrentShop<T>(flags: Flags, work: (shop: Shop) => Promise<T>): Promise<T> {
  return withTarget(flags, async ({ shop, d1, isRemote }) => {
    if ((await pendingMigrations(d1)).length === 0) return work(shop);
    throw new CommandError(
      `The shop is older than this release. First run "npx cedi-bundles ${isRemote ? "deploy" : "start"}".`,
    );
  });
}

function shopOn(d1: Database, { DATA_KEY, SHOP_URL = "" }: Settings): Shop {
  const nobodyListens = async (): Promise<void> => {};
  const shop: Shop = {
    db: drizzle(d1 as unknown as D1Database),
    now: () => Date.now(),
    sleep: setTimeout,
    random: secureRandom,
    vault: DATA_KEY ? createVault(DATA_KEY) : lockedVault,
    wallets: localWallets(() => shop),
    live: {
      tellUser: nobodyListens,
      tellEveryone: nobodyListens,
      tellAdmins: nobodyListens,
      closeSessions: nobodyListens,
    },
    url: SHOP_URL.replace(/\/+$/, ""),
    services: {},
    wakeRunners: nobodyListens,
  };
  return shop;
}

/** An owner who has lost the key can still do all that does not need it. */
const lockedVault: Vault = { seal: needsKey, open: needsKey, fingerprint: needsKey };

function needsKey(): never {
  throw new CommandError(
    `This needs the shop's DATA_KEY. Put back your copy of ${LIVE_FOLDER}, or give it in --env-file.`,
  );
}
