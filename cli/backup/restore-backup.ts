import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Connection } from "#domain/office/connections";
import { type Recovery, recover } from "#domain/office/recovery";
import { formatDateTime } from "#values/dates";
import { CommandError, type Flags } from "../command";
import { keyMarkOf } from "../deploy/secrets";
import { timeStamp, withScratchFolder } from "../files";
import { openDataFolder } from "../local/data-folder";
import { readEnvFile } from "../local/env-file";
import { compareMigrations, migrate, shippedMigrations } from "../local/migrations";
import { withTarget } from "../target/open-target";
import { connectionsOf } from "../target/saved-connections";
import { type Backup, readBackup, writeBackup } from "./backup-file";
import { connectionsAtPause, whileClosed } from "./closed-shop";
import { executeLive, exportLive, liveKeyMark } from "./live-database";
import { dumpDatabase, loadDump } from "./local-dump";
import { reportRecovery } from "./recover-shop";
import { migrationsOf, tablesOf, toLoadable } from "./statements";

/** The backup is loaded, migrated and paused in a scratch database, and only then replaces the shop's. */
export async function restoreBackup(path: string, flags: Flags): Promise<void> {
  const backup = readBackup(path);
  const unknown = migrationsOf(backup.statements).find((name) => !shippedMigrations().includes(name));
  if (unknown)
    throw new CommandError(`${path} is from a newer version of the shop (${unknown}). Upgrade first.`);
  const recovery = await (flags.remote ? restoreLive : restoreLocal)(backup, flags);
  console.log(`Restored ${describe(backup)}.`);
  reportRecovery(recovery);
}

async function restoreLocal(backup: Backup, flags: Flags): Promise<Recovery> {
  const dir = resolve(flags.data ?? ".data");
  const given = flags["env-file"] ? readEnvFile(flags["env-file"]).DATA_KEY : undefined;
  const folder = await openDataFolder(dir);
  const scratchDir = join(dir, "restoring");
  try {
    const dataKey = given || folder.dataKey;
    requireKey(backup, keyMarkOf(dataKey), "Give that key as DATA_KEY=… in an --env-file.");
    const hasShop = existsSync(folder.stateDir);
    if (hasShop) requireYes(flags, backup, `the shop in ${dir}`);
    rmSync(scratchDir, { recursive: true, force: true });
    const recovery = await loadAndRecover(backup, scratchDir);
    if (hasShop) {
      // The old data is moved aside and not dumped, since it may be too damaged to open.
      const kept = join(dir, `replaced-${timeStamp()}`);
      mkdirSync(kept);
      writeFileSync(join(kept, "data-key"), folder.dataKey, { mode: 0o600 });
      renameSync(folder.stateDir, join(kept, "state"));
      console.log(`What it replaces is kept, and opens with --data ${kept}`);
    }
    if (dataKey !== folder.dataKey) writeFileSync(join(dir, "data-key"), dataKey);
    renameSync(join(scratchDir, "state"), folder.stateDir);
    return recovery;
  } finally {
    rmSync(scratchDir, { recursive: true, force: true });
    folder.release();
  }
}

async function restoreLive(backup: Backup, flags: Flags): Promise<Recovery> {
  const keyMark = await liveKeyMark(flags);
  requireKey(backup, keyMark, "Restore it to a shop that was deployed with that key.");
  requireYes(flags, backup, "the live shop");
  const replaced = await withTarget(flags, async (live) => {
    requireSameRelease(await compareMigrations(live.d1));
    return [...(await connectionsOf(live)), ...connectionsAtPause()];
  });
  const { recovery, paused } = await withScratchFolder(async (data) => ({
    recovery: await loadAndRecover(backup, data, replaced),
    paused: await withTarget({ data }, ({ d1 }) => dumpDatabase(d1)),
  }));
  console.log("Closing the shop, and copying what it holds now…");
  await whileClosed(async () => {
    const current = await exportLive();
    const kept = `cedi-bundles-replaced-${timeStamp()}.sql.gz`;
    writeBackup(kept, current, keyMark);
    console.log(`What it replaces is kept in ${kept}. Uploading the backup…`);
    const drops = tablesOf(current).map((table) => `DROP TABLE "${table}"`);
    await executeLive([...drops.reverse(), ...toLoadable(paused)]);
  });
  return recovery;
}

/**
 * The backup is migrated to this release, so the live code must be this release too. A database with no
 * migrations at all says nothing about the code, and passes.
 */
function requireSameRelease({ pending, unknown }: Record<"pending" | "unknown", string[]>): void {
  if (unknown.length > 0 || (pending.length > 0 && pending.length < shippedMigrations().length))
    throw new CommandError(
      "The live shop runs another release than this command. Upgrade the older of the two.",
    );
}

function loadAndRecover(backup: Backup, data: string, replaced: Connection[] = []): Promise<Recovery> {
  mkdirSync(join(data, "state"), { recursive: true });
  return withTarget({ data }, async ({ d1, shop }) => {
    await loadDump(d1, backup.statements).catch((error: Error) => {
      throw new CommandError(`The backup could not be loaded, and nothing was changed: ${error.message}`);
    });
    await migrate(d1);
    return recover(shop, replaced);
  });
}

function requireKey(backup: Backup, keyMark: string, fix: string): void {
  if (backup.keyMark === keyMark) return;
  throw new CommandError(`This backup was made under another DATA_KEY, so nothing was changed. ${fix}`);
}

function requireYes(flags: Flags, backup: Backup, what: string): void {
  if (!flags.yes)
    throw new CommandError(`This would replace ${what} with ${describe(backup)}. Add --yes to do so.`);
}

function describe({ madeAt }: Backup): string {
  return `the backup of ${formatDateTime(Date.parse(madeAt))}`;
}
