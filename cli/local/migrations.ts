import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CommandError } from "../command";
import { packageRoot } from "../package-root";
import { type Database, loadWrangler } from "./runtime";

const MIGRATIONS_DIR = join(packageRoot, "migrations");

/** Applies pending migrations, and records them in the table that `wrangler d1 migrations` uses. */
export async function migrate(db: Database): Promise<void> {
  const { unstable_splitSqlQuery: splitSql } = await loadWrangler();
  await db
    .prepare(
      `CREATE TABLE IF NOT EXISTS d1_migrations (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT UNIQUE,
        applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
      )`,
    )
    .run();

  for (const name of await pendingMigrations(db)) {
    const statements = splitSql(readFileSync(join(MIGRATIONS_DIR, name), "utf8")).map((sql) =>
      db.prepare(sql),
    );
    const record = db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name);
    await db.batch([...statements, record]).catch((error: Error) => {
      throw new CommandError(`Migration ${name} failed and changed nothing: ${error.message}`);
    });
  }
}

/** Refuses a database from a later release. */
export async function pendingMigrations(db: Database): Promise<string[]> {
  const { pending, unknown } = await compareMigrations(db);
  if (unknown.length === 0) return pending;
  throw new CommandError(`The shop is newer than this release: it has ${unknown[0]}. Install the newer one.`);
}

/** `pending` are this release's that the database lacks; `unknown` came from a later release. */
export async function compareMigrations(db: Database): Promise<{ pending: string[]; unknown: string[] }> {
  const hasRecord = await db.prepare("SELECT 1 FROM sqlite_master WHERE name = 'd1_migrations'").first();
  const applied = hasRecord
    ? (await db.prepare("SELECT name FROM d1_migrations").raw<[string]>()).flat()
    : [];
  const shipped = shippedMigrations();
  return {
    pending: shipped.filter((name) => !applied.includes(name)),
    unknown: applied.filter((name) => !shipped.includes(name)),
  };
}

export function shippedMigrations(): string[] {
  return readdirSync(MIGRATIONS_DIR)
    .filter((name) => name.endsWith(".sql"))
    .sort();
}
