import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { forgetConnections } from "../../server/saved-connections";

let tables: Promise<string[]> | undefined;

/** The test runtime's database, migrated and with no rows. */
export async function emptyDatabase(): Promise<D1Database> {
  tables ??= migrate();
  const deletes = (await tables).map((name) => `delete from "${name}"`);
  // As one text, which the local D1 runs in one transaction, and in half the time of a batch.
  await env.DB.prepare(["pragma defer_foreign_keys = on", ...deletes].join("; ")).run();
  forgetConnections();
  return env.DB;
}

async function migrate(): Promise<string[]> {
  await applyD1Migrations(env.DB, env.MIGRATIONS);
  const names = await env.DB.prepare("select name from sqlite_master where type = 'table'").raw<[string]>();
  return names.flat().filter((name) => !/^(sqlite_|_cf_|d1_)/.test(name));
}
