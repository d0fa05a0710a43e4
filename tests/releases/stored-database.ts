type Row = Record<string, string | number | null>;
export type Tables = Record<string, Row[]>;

const ownObjects = "name not glob 'sqlite_*' and name not glob '_cf_*' and sql is not null";

/** The whole database as SQL text, one statement a line. */
export async function toSql(db: D1Database): Promise<string> {
  const schema = await db.prepare(`select sql from sqlite_master where ${ownObjects} order by rowid`).raw();
  const inserts = Object.entries(await readTables(db)).flatMap(([table, rows]) =>
    rows.map((row) => `INSERT INTO "${table}" VALUES (${Object.values(row).map(literal).join(", ")});`),
  );
  return [...schema.map(([sql]) => `${sql.replace(/\s+/g, " ")};`), ...inserts, ""].join("\n");
}

/** Replaces all that the database holds with what `toSql` wrote. */
export async function loadSql(db: D1Database, text: string): Promise<void> {
  const names = await tableNames(db);
  const run = (statements: string[]) =>
    db.batch(["pragma defer_foreign_keys = on", ...statements].map((sql) => db.prepare(sql)));
  await run(names.map((name) => `delete from "${name}"`));
  await run([...names.map((name) => `drop table "${name}"`), ...text.trim().split(/\r?\n/)]);
}

export async function readTables(db: D1Database): Promise<Tables> {
  const names = await tableNames(db);
  const answers = await db.batch<Row>(names.map((name) => db.prepare(`select * from "${name}"`)));
  return Object.fromEntries(names.map((name, place) => [name, answers[place].results]));
}

export function emptyTables(tables: Tables): string[] {
  return Object.keys(tables).filter((name) => tables[name].length === 0);
}

/** Each row of `before` that `after` does not hold with the same values. New rows and columns are no loss. */
export function losses(before: Tables, after: Tables): string[] {
  return Object.entries(before).flatMap(([table, rows]) => {
    const columns = Object.keys(rows[0] ?? {});
    const kept = new Set(after[table]?.map((row) => JSON.stringify(row, columns)));
    return rows
      .map((row) => JSON.stringify(row, columns))
      .filter((row) => !kept.has(row))
      .map((row) => `${table}: ${row}`);
  });
}

async function tableNames(db: D1Database): Promise<string[]> {
  const query = `select name from sqlite_master where type = 'table' and ${ownObjects} order by name`;
  return (await db.prepare(query).raw<[string]>()).flat();
}

function literal(value: Row[string]): string {
  if (typeof value !== "string") return String(value ?? "NULL");
  const quoted = `'${value.replaceAll("'", "''")}'`;
  return /[\r\n]/.test(value) ? `CAST(x'${Buffer.from(value).toString("hex")}' AS TEXT)` : quoted;
}
