import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Recovery, recover } from "#domain/recovery/recover";
import { CommandError, type Flags } from "../command";
import { openDataFolder } from "../local/data-folder";
import { readEnvFile } from "../local/env-file";
import { MIGRATIONS_DIR, migrate } from "../local/prepare-database";
import { withTarget } from "../target/open-target";
import { type Backup, keyMarkOf, readBackup, timeStamp, writeBackup } from "./backup-file";
import {
  closeLiveShop,
  executeLive,
  exportLive,
  liveDataKey,
  openLiveShop,
  withScratchFile,
} from "./live-database";
import { dumpDatabase, loadDump } from "./local-dump";
import { reportRecovery } from "./recover-shop";
import { loadable, migrationsOf, tablesOf } from "./statements";

/** The backup is loaded, migrated and paused in a scratch database, and only then takes the shop's place. */
export async function restoreBackup(path: string, flags: Flags): Promise<void> {
  const backup = readBackup(path);
  const unknown = migrationsOf(backup.statements).find((name) => !ownMigrations().includes(name));
  if (unknown)
    throw new CommandError(`${path} is from a newer version of the shop (${unknown}). Upgrade first.`);
  const recovery = await (flags.remote ? restoreLive : restoreLocal)(backup, flags);
  console.log(`Restored the backup of ${backup.madeAt}.`);
  reportRecovery(recovery);
}

async function restoreLocal(backup: Backup, flags: Flags): Promise<Recovery> {
  const dir = resolve(flags.data ?? ".data");
  const given = flags["env-file"] ? readEnvFile(flags["env-file"]).DATA_KEY : undefined;
  const folder = await openDataFolder(dir);
  const draft = join(dir, "restoring");
  try {
    const dataKey = given ?? folder.dataKey;
    requireKey(backup, dataKey, "Give that key as DATA_KEY=… in an --env-file.");
    const isOccupied = existsSync(folder.stateDir);
    if (isOccupied) requireYes(flags, backup, `the shop in ${dir}`);
    rmSync(draft, { recursive: true, force: true });
    const recovery = await prepare(backup, draft);
    if (isOccupied) {
      // Moved and not dumped, since the reason for a restore may be that it no longer opens.
      const kept = join(dir, `replaced-${timeStamp()}`);
      mkdirSync(kept);
      writeFileSync(join(kept, "data-key"), folder.dataKey, { mode: 0o600 });
      renameSync(folder.stateDir, join(kept, "state"));
      console.log(`What it replaces is kept, and opens with --data ${kept}`);
    }
    if (dataKey !== folder.dataKey) writeFileSync(join(dir, "data-key"), dataKey);
    renameSync(join(draft, "state"), folder.stateDir);
    return recovery;
  } finally {
    rmSync(draft, { recursive: true, force: true });
    folder.release();
  }
}

async function restoreLive(backup: Backup, flags: Flags): Promise<Recovery> {
  const dataKey = liveDataKey();
  requireKey(backup, dataKey, "Restore it to a shop that was deployed with that key.");
  requireYes(flags, backup, "the live shop");
  const { recovery, paused } = await withScratchFile("shop", async (data) => ({
    recovery: await prepare(backup, data),
    paused: await withTarget({ data }, ({ d1 }) => dumpDatabase(d1)),
  }));
  console.log("Closing the shop, and copying what it holds now…");
  await closeLiveShop();
  let current: string[];
  try {
    current = await exportLive();
    const kept = `cedi-bundles-replaced-${timeStamp()}.sql.gz`;
    const had = migrationsOf(current);
    if (had.length > 0 && had.toSorted().join() !== ownMigrations().join()) {
      throw new CommandError("The live shop runs another version than this command. Deploy this one first.");
    }
    writeBackup(kept, current, dataKey);
    console.log(`What it replaces is kept in ${kept}. Uploading the backup…`);
  } catch (error) {
    await openLiveShop();
    throw error;
  }
  const drops = tablesOf(current)
    .toReversed()
    .map((table) => `DROP TABLE "${table}"`);
  await executeLive([...drops, ...loadable(paused)]).catch((error: Error) => {
    throw new CommandError(
      `${error.message}\nThe shop is still closed. Run this again, or "cedi-bundles recover --remote" to open it as it is.`,
    );
  });
  await openLiveShop();
  return recovery;
}

function prepare(backup: Backup, data: string): Promise<Recovery> {
  mkdirSync(join(data, "state"), { recursive: true });
  return withTarget({ data }, async ({ d1, shop }) => {
    await loadDump(d1, backup.statements).catch((error: Error) => {
      throw new CommandError(`The backup could not be loaded, and nothing was changed: ${error.message}`);
    });
    await migrate(d1);
    return recover(shop);
  });
}

function requireKey(backup: Backup, dataKey: string, fix: string): void {
  if (backup.keyMark === keyMarkOf(dataKey)) return;
  throw new CommandError(`This backup was made under another DATA_KEY, so nothing was changed. ${fix}`);
}

function requireYes(flags: Flags, { madeAt }: Backup, what: string): void {
  if (!flags.yes)
    throw new CommandError(`This would replace ${what} with the backup of ${madeAt}. Add --yes to do so.`);
}

function ownMigrations(): string[] {
  return readdirSync(MIGRATIONS_DIR)
    .filter((name) => name.endsWith(".sql"))
    .sort();
}
