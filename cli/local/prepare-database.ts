import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { DemoSize } from "../../sandbox/demo/accounts";
import { CommandError } from "../command";
import { packageRoot } from "../package-root";
import { type Database, loadWrangler, openRuntime, type RuntimeOptions } from "./runtime";

export const MIGRATIONS_DIR = join(packageRoot, "migrations");

/**
 * Migrates the database, and fills a new one with demo data. A new one is made beside its
 * place and renamed when it is complete, so that an interruption never leaves half a shop.
 */
export async function prepareDatabase(options: RuntimeOptions, demo: DemoSize | "none"): Promise<void> {
  const isNew = !existsSync(options.stateDir);
  const draftDir = `${options.stateDir}.new`;
  rmSync(draftDir, { recursive: true, force: true });

  const runtime = await openRuntime("demo", 0, isNew ? { ...options, stateDir: draftDir } : options);
  try {
    await migrate(await runtime.getD1Database("DB"));
    if (isNew && demo !== "none") {
      if (demo === "history") console.log("Filling the new shop with demo data…");
      const response = await runtime.dispatchFetch(`http://localhost/${demo}`, { method: "POST" });
      const problem = await response.text();
      if (!response.ok) throw new CommandError(`The demo data could not be written: ${problem}`);
    }
  } finally {
    await runtime.dispose();
  }
  if (isNew) renameSync(draftDir, options.stateDir);
}

/** Keeps its record in the table that `wrangler d1 migrations` uses. */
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

  for (const name of (await compareMigrations(db)).pending) {
    const statements = splitSql(readFileSync(join(MIGRATIONS_DIR, name), "utf8")).map((sql) =>
      db.prepare(sql),
    );
    const record = db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name);
    await db.batch([...statements, record]).catch((error: Error) => {
      throw new CommandError(`Migration ${name} failed and changed nothing: ${error.message}`);
    });
  }
}

/** `pending` are this release's that the database lacks; `unknown` came from a later release. */
export async function compareMigrations(db: Database): Promise<{ pending: string[]; unknown: string[] }> {
  const hasRecord = await db.prepare("SELECT 1 FROM sqlite_master WHERE name = 'd1_migrations'").first();
  const applied = hasRecord
    ? (await db.prepare("SELECT name FROM d1_migrations").raw<[string]>()).flat()
    : [];
  const shipped = readdirSync(MIGRATIONS_DIR)
    .filter((name) => name.endsWith(".sql"))
    .sort();
  return {
    pending: shipped.filter((name) => !applied.includes(name)),
    unknown: applied.filter((name) => !shipped.includes(name)),
  };
}
