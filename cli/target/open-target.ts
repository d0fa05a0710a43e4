import { resolve } from "node:path";
import { drizzle } from "drizzle-orm/d1";
import { localWallets } from "#domain/commands/local-wallets";
import { secureRandom } from "#domain/core/random";
import type { Shop } from "#domain/core/shop";
import { createVault, type Vault } from "#domain/core/vault";
import { CommandError, type Flags, UsageError } from "../command";
import { readEnvFile, type Settings } from "../local/env-file";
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
  close(): Promise<void>;
}

/**
 * The local or live shop that `TARGET_FLAGS` name, with the domain running in this process. The
 * database's constraints keep its wallets safe beside the live objects. With `create`, a local
 * folder is made and migrated if need be. Load this module on demand: it brings the whole domain.
 */
export async function openTarget(flags: Flags, { create = false } = {}): Promise<Target> {
  const { data, remote, "env-file": envFile } = flags;
  if (remote && data) throw new UsageError("Give either --data or --remote, not both.");
  const given = envFile ? readEnvFile(envFile) : {};
  const { d1, kept, close } = await (remote
    ? openLiveDatabase()
    : openLocalDatabase(resolve(data ?? ".data"), create));
  const settings = { ...kept, ...given };
  const nobodyListens = async (): Promise<void> => {};
  const shop: Shop = {
    db: drizzle(d1 as unknown as D1Database),
    now: () => Date.now(),
    random: secureRandom,
    vault: settings.DATA_KEY ? createVault(settings.DATA_KEY) : lockedVault,
    wallets: localWallets(() => shop),
    live: { tellUser: nobodyListens, tellEveryone: nobodyListens, closeSessions: nobodyListens },
    url: (settings.SHOP_URL ?? "").replace(/\/+$/, ""),
    services: {},
    wakeRunners: nobodyListens,
  };
  return { shop, d1, settings, isRemote: Boolean(remote), close };
}

/** Opens the target for one piece of work, and closes it whatever happens. */
export async function withTarget<T>(flags: Flags, work: (target: Target) => Promise<T>): Promise<T> {
  const target = await openTarget(flags);
  try {
    return await work(target);
  } finally {
    await target.close();
  }
}

/** An owner who has lost the key can still do all that does not need it. */
const lockedVault: Vault = { seal: needsKey, open: needsKey, fingerprint: needsKey };

function needsKey(): never {
  throw new CommandError(
    `This needs the shop's DATA_KEY. Put back your copy of ${LIVE_FOLDER}, or give it in --env-file.`,
  );
}
