import type { Shop } from "#domain/kernel";
import { tableNames } from "./empty-database";

/** Copies a shop's database. The function that it returns puts every row back, as a restore does. */
export async function takeSnapshot(shop: Shop): Promise<() => Promise<void>> {
  const DB = shop.db.$client;
  const tables = await tableNames(DB);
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
