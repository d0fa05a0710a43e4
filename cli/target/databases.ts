import { existsSync } from "node:fs";
import { join } from "node:path";
import { CommandError } from "../command";
import { openDataFolder } from "../local/data-folder";
import type { Settings } from "../local/env-file";
import { HOST } from "../local/free-port";
import { migrate } from "../local/prepare-database";
import { type Database, loadWrangler } from "../local/runtime";
import { packageRoot } from "../package-root";
import { keptSecrets, LIVE_FOLDER, liveFile } from "./live-folder";
import { wranglerLibrary } from "./wrangler";

export interface OpenDatabase {
  d1: Database;
  /** The settings that are kept beside it. */
  kept: Settings;
  close(): Promise<void>;
}

/** Through a remote binding, which unlike `d1 execute` takes parameters and runs a batch as one transaction. */
export async function openLiveDatabase(): Promise<OpenDatabase> {
  const configPath = liveFile("database.json");
  if (!existsSync(configPath)) {
    throw new CommandError(
      `There is no ${LIVE_FOLDER} here. Go to the folder that you deployed from, or run "cedi-bundles deploy".`,
    );
  }
  const kept = keptSecrets();
  const { getPlatformProxy } = await wranglerLibrary();
  const { env, dispose } = await getPlatformProxy<{ DB: Database }>({ configPath, persist: false }).catch(
    (error: Error) => {
      throw new CommandError(
        `The live database cannot be reached: ${error.message}\nCheck the connection, and sign in with "npx wrangler login".`,
      );
    },
  );
  return { d1: env.DB, kept, close: dispose };
}

export async function openLocalDatabase(dir: string, create: boolean): Promise<OpenDatabase> {
  if (!create && !existsSync(join(dir, "state"))) {
    throw new CommandError(
      `There is no shop in ${dir}. Name its folder with --data, or the live shop with --remote.`,
    );
  }
  const { stateDir, dataKey, release } = await openDataFolder(dir);
  const [{ Miniflare }, wrangler] = await Promise.all([import("miniflare"), loadWrangler()]);
  const [binding] = wrangler.unstable_readConfig({ config: join(packageRoot, "wrangler.toml") }).d1_databases;
  const runtime = new Miniflare({
    modules: true,
    script: "export default {}",
    // The id that wrangler gives a local database, which names its file.
    d1Databases: { DB: binding.database_id ?? binding.binding },
    defaultPersistRoot: stateDir,
    host: HOST,
    cf: false,
  });
  const close = (): Promise<void> => runtime.dispose().finally(release);
  try {
    const d1 = await runtime.getD1Database("DB");
    if (create) await migrate(d1);
    return { d1, kept: { SHOP_URL: `http://${HOST}:8787`, DATA_KEY: dataKey }, close };
  } catch (error) {
    await close();
    throw error;
  }
}
