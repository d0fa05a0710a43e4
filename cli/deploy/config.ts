import { join } from "node:path";
import { loadWrangler } from "../local/runtime";
import { packageRoot } from "../package-root";
import { readLiveFile, writeLiveFile } from "../target/live-folder";

/** Where the shop is at Cloudflare. */
export interface Place {
  name: string;
  accountId?: string | undefined;
  databaseId?: string | undefined;
}

interface Config {
  name: string;
  account_id?: string | undefined;
  compatibility_date: string;
  main: string;
  assets: { directory: string };
  d1_databases: {
    binding: string;
    database_name: string;
    database_id?: string | undefined;
    migrations_dir: string;
  }[];
  routes?: { pattern: string; custom_domain: true }[];
}

export function keptPlace(): Place | undefined {
  const kept = readLiveFile<Config>("wrangler.json");
  return (
    kept && { name: kept.name, accountId: kept.account_id, databaseId: kept.d1_databases[0]?.database_id }
  );
}

/** This release's `wrangler.toml`, for this place. It is made afresh each time, so an upgrade brings its changes. */
export async function liveConfig(
  { name, accountId, databaseId }: Place,
  shopUrl: string | undefined,
): Promise<Config> {
  const { experimental_readRawConfig: readRaw } = await loadWrangler();
  const shipped = readRaw({ config: join(packageRoot, "wrangler.toml") }).rawConfig as Config;
  const host = shopUrl && new URL(shopUrl).hostname;
  return {
    ...shipped,
    name,
    account_id: accountId,
    main: join(packageRoot, shipped.main),
    assets: { ...shipped.assets, directory: join(packageRoot, shipped.assets.directory) },
    d1_databases: shipped.d1_databases.map((database) => ({
      ...database,
      database_name: name,
      database_id: databaseId,
      migrations_dir: join(packageRoot, database.migrations_dir),
    })),
    ...(host && !host.endsWith(".workers.dev") && { routes: [{ pattern: host, custom_domain: true }] }),
  };
}

/** The second file binds the database alone, for the commands that work on it from this computer. */
export function keepConfig(config: Config): void {
  const { name, account_id, compatibility_date, d1_databases } = config;
  writeLiveFile("wrangler.json", config);
  writeLiveFile("database.json", {
    name: `${name}-commands`,
    account_id,
    compatibility_date,
    send_metrics: false,
    d1_databases: d1_databases.map((database) => ({ ...database, remote: true })),
  });
}
