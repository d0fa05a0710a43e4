import type { Database } from "../local/runtime";
import { showProgress } from "./progress";
import { isInternal, packStatements, toLoadable } from "./statements";

const ROWS_AT_ONCE = 5000;
const PACKS_AT_ONCE = 20;

/** Dumps a database that nothing else is using, as statements like those of `wrangler d1 export`. */
export async function dumpDatabase(d1: Database): Promise<string[]> {
  const schema = await d1
    .prepare("SELECT type, tbl_name, sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY type DESC, rowid")
    .raw<[string, string, string]>();
  const statements = schema.filter(([, table]) => !isInternal(table)).map(([, , sql]) => sql);
  const tables = schema.filter(([type, table]) => type === "table" && !table.startsWith("_cf_"));
  const columns = await d1.batch<{ name: string }>(
    tables.map(([, table]) => d1.prepare(`PRAGMA table_info("${table}")`)),
  );
  for (const [index, [, table]] of tables.entries()) {
    const names = (columns[index]?.results ?? []).map(({ name }) => `"${name}"`);
    const values = names.map((name) => `quote(${name})`).join(" || ',' || ");
    const page = d1.prepare(
      `SELECT rowid, ${values} FROM "${table}" WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS_AT_ONCE}`,
    );
    // A group chat's id is a negative rowid.
    for (let after: number | undefined = Number.MIN_SAFE_INTEGER; after !== undefined; ) {
      const rows: [number, string][] = await page.bind(after).raw<[number, string]>();
      for (const [, row] of rows) statements.push(`INSERT INTO "${table}" (${names.join()}) VALUES(${row})`);
      after = rows[ROWS_AT_ONCE - 1]?.[0];
    }
    showProgress("Reading tables", index + 1, tables.length);
  }
  return statements;
}

/** Fills an empty database from a dump. */
export async function loadDump(d1: Database, dump: string[]): Promise<void> {
  // Each `prepare` is a call to the runtime, so statements, which bind no values here, are joined into packs.
  const packs = packStatements(toLoadable(dump));
  for (let at = 0; at < packs.length; at += PACKS_AT_ONCE) {
    const some = packs.slice(at, at + PACKS_AT_ONCE);
    await d1.batch(some.map((pack) => d1.prepare(pack)));
    showProgress("Loading the backup", at + some.length, packs.length);
  }
}
