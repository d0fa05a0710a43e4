import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { forgetConnections } from "../../server/saved-connections";
import { objectDatabase } from "./object-database";

const tables = new Map<boolean, Promise<string[]>>();

/** The test's database, migrated and with no rows. */
export async function emptyDatabase(): Promise<D1Database> {
  const d1 = objectDatabase() ?? env.DB;
  const isLocalD1 = d1 === env.DB;
  if (!tables.has(isLocalD1)) tables.set(isLocalD1, migrate(d1));
  const deletes = (await tables.get(isLocalD1)).map((name) => `delete from "${name}"`);
  // As one text, which runs in one transaction, and in half the time of a batch.
  await d1.prepare(["pragma defer_foreign_keys = on", ...deletes].join("; ")).run();
  forgetConnections();
  return d1;
}

async function migrate(d1: D1Database): Promise<string[]> {
  if (d1 === env.DB) await applyD1Migrations(d1, env.MIGRATIONS);
  else await d1.batch(env.MIGRATIONS.flatMap(({ queries }) => queries.map((query) => d1.prepare(query))));
  return tableNames(d1);
}

export async function tableNames(d1: D1Database): Promise<string[]> {
  const { results } = await d1.prepare("select name from sqlite_master where type = 'table'").all();
  return results.map(({ name }) => name).filter((name) => !/^(sqlite_|_cf_|d1_)/.test(name));
}
