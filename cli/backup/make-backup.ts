import { existsSync } from "node:fs";
import { plural } from "#values/text";
import { CommandError, type Flags } from "../command";
import { keyMarkOf } from "../deploy/secrets";
import { timeStamp } from "../files";
import { LIVE_FOLDER } from "../target/live-folder";
import { withTarget } from "../target/open-target";
import { type Backup, writeBackup } from "./backup-file";
import { exportLive, liveKeyMark } from "./live-database";
import { dumpDatabase } from "./local-dump";
import { tablesOf } from "./statements";

export async function makeBackup(flags: Flags): Promise<void> {
  const path = flags.out ?? `cedi-bundles-${timeStamp()}.sql.gz`;
  if (existsSync(path)) throw new CommandError(`${path} already exists. Give another --out.`);
  const { keyMark, statements } = await (flags.remote ? copyLive : copyLocal)(flags);
  if (!tablesOf(statements).includes("transfers"))
    throw new CommandError("That database holds no shop. Nothing was written.");
  writeBackup(path, statements, keyMark);
  const rows = statements.filter((statement) => statement.startsWith("INSERT")).length;
  const keyPlace = flags.remote ? `${LIVE_FOLDER}/secrets.json` : `${flags.data ?? ".data"}/data-key`;
  console.log(`Wrote ${plural(rows, "row")} to ${path}. It holds personal data, so keep it private.`);
  console.log(
    `Restoring into a new shop needs the DATA_KEY in ${keyPlace}. Keep a copy of that in another place.`,
  );
}

async function copyLive(flags: Flags): Promise<Omit<Backup, "madeAt">> {
  const keyMark = await liveKeyMark(flags);
  console.log("Exporting the live database. The shop waits while it is copied…");
  return { keyMark, statements: await exportLive() };
}

function copyLocal(flags: Flags): Promise<Omit<Backup, "madeAt">> {
  return withTarget(flags, async ({ d1, settings }) => ({
    keyMark: keyMarkOf(settings.DATA_KEY ?? ""),
    statements: await dumpDatabase(d1),
  }));
}
