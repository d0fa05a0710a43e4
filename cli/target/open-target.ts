import { resolve } from "node:path";
import { drizzle } from "drizzle-orm/d1";
import { createVault, type Shop, type Vault } from "#domain/kernel";
import { localShop } from "../../server/local-shop";
import { CommandError, type Flags } from "../command";
import { readEnvFile, type Settings } from "../local/env-file";
import { pendingMigrations } from "../local/migrations";
import type { Database } from "../local/runtime";
import { openLiveDatabase, openLocalDatabase } from "./databases";
import { LIVE_FOLDER } from "./live-folder";

export interface Target {
  /** The running shop's sweep picks up its jobs. */
  shop: Shop;
  d1: Database;
  /** The saved settings with those of `--env-file` on top. They are not validated. */
  settings: Settings;
  isRemote: boolean;
}

/**
 * Opens the local or live shop that the flags name, and runs `work` with the domain in this process.
 * That bypasses the wallet objects, but the database's constraints still protect the money. Load this module
 * on demand, since it imports the whole domain.
 */
export async function withTarget<T>(flags: Flags, work: (target: Target) => Promise<T>): Promise<T> {
  const { data = ".data", remote, "env-file": envFile } = flags;
  const given = envFile ? readEnvFile(envFile) : {};
  const { d1, saved, close } = await (remote ? openLiveDatabase() : openLocalDatabase(resolve(data)));
  const settings = { ...saved, ...given };
  try {
    return await work({ shop: shopOn(d1, settings), d1, settings, isRemote: Boolean(remote) });
  } finally {
    await close();
  }
}

/** As `withTarget`, but refuses a database with pending migrations. Use it for work that writes. */
export function withCurrentShop<T>(flags: Flags, work: (shop: Shop) => Promise<T>): Promise<T> {
  return withTarget(flags, async ({ shop, d1, isRemote }) => {
    if ((await pendingMigrations(d1)).length === 0) return work(shop);
    throw new CommandError(
      `The shop is older than this release. First run "npx cedi-bundles ${isRemote ? "deploy" : "start"}".`,
    );
  });
}

function shopOn(d1: Database, { DATA_KEY, SHOP_URL = "" }: Settings): Shop {
  return localShop({
    db: drizzle(d1 as unknown as D1Database),
    vault: DATA_KEY ? createVault(DATA_KEY) : lockedVault,
    url: SHOP_URL.replace(/\/+$/, ""),
  });
}

/** Used when `DATA_KEY` is missing, so that an owner who has lost it can still do whatever does not need it. */
const lockedVault: Vault = { seal: needsKey, open: needsKey, fingerprint: needsKey };

function needsKey(): never {
  throw new CommandError(
    `This needs the shop's DATA_KEY. Put back your copy of ${LIVE_FOLDER}, or give it in --env-file.`,
  );
}
