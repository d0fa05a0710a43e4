import { existsSync } from "node:fs";
import { join } from "node:path";
import { CommandError } from "../command";
import { openDataFolder } from "../local/data-folder";
import type { Settings } from "../local/env-file";
import { HOST } from "../local/free-port";
import { type Database, loadWrangler } from "../local/runtime";
import { packageRoot } from "../package-root";
import { deployedFile, savedSecrets } from "./live-folder";
import { wranglerLibrary } from "./wrangler";

export interface OpenDatabase {
  d1: Database;
  /** The settings that are saved beside the database. */
  saved: Settings;
  close(): Promise<void>;
}

/** Connects through a remote binding, which unlike `d1 execute` supports parameters and transactions. */
export async function openLiveDatabase(): Promise<OpenDatabase> {
  const configPath = deployedFile("database.json");
  const saved = savedSecrets();
  const { getPlatformProxy } = await wranglerLibrary();
  const { env, dispose } = await getPlatformProxy<{ DB: Database }>({ configPath, persist: false }).catch(
    (error: Error) => {
      throw new CommandError(
        `The live database cannot be reached: ${error.message}\nCheck the connection, and sign in with "npx wrangler login".`,
      );
    },
  );
  return { d1: env.DB, saved, close: dispose };
}

export async function openLocalDatabase(dir: string): Promise<OpenDatabase> {
  if (!existsSync(join(dir, "state"))) {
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
    return { d1, saved: { SHOP_URL: `http://${HOST}:8787`, DATA_KEY: dataKey }, close };
  } catch (error) {
    await close();
    throw error;
  }
}
