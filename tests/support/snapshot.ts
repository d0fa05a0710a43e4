import { env } from "cloudflare:workers";

/** Copies the test runtime's database. The function that it returns puts every row back, as a restore does. */
export async function takeSnapshot(): Promise<() => Promise<void>> {
  const { DB } = env;
  const names = await DB.prepare("select name from sqlite_master where type = 'table'").raw<[string]>();
  const tables = names.flat().filter((name) => !/^(sqlite_|_cf_|d1_)/.test(name));
  const contents = await DB.batch<object>(tables.map((table) => DB.prepare(`select * from "${table}"`)));
  const inserts = contents.flatMap(({ results }, place) => {
    if (results.length === 0) return [];
    const picks = Object.keys(results[0]).map((_, column) => `value ->> ${column}`);
    const rows = JSON.stringify(results.map(Object.values));
    return DB.prepare(`insert into "${tables[place]}" select ${picks} from json_each(?)`).bind(rows);
  });
  const deletes = tables.map((table) => DB.prepare(`delete from "${table}"`));
  return async () => {
    await DB.batch([DB.prepare("pragma defer_foreign_keys = on"), ...deletes, ...inserts]);
  };
}
