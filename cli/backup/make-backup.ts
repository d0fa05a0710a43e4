import { existsSync } from "node:fs";
import { plural } from "#values/text";
import { CommandError, type Flags } from "../command";
import { LIVE_FOLDER } from "../target/live-folder";
import { withTarget } from "../target/open-target";
import { timeStamp, writeBackup } from "./backup-file";
import { exportLive, liveDataKey } from "./live-database";
import { dumpDatabase } from "./local-dump";
import { tablesOf } from "./statements";

export async function makeBackup(flags: Flags): Promise<void> {
  const path = flags.out ?? `cedi-bundles-${timeStamp()}.sql.gz`;
  if (existsSync(path)) throw new CommandError(`${path} already exists. Give another --out.`);
  if (flags.remote) console.log("Exporting the live database. The shop waits while it is copied…");
  const { dataKey, statements } = flags.remote
    ? { dataKey: liveDataKey(), statements: await exportLive() }
    : await withTarget(flags, async ({ d1, settings }) => ({
        dataKey: settings.DATA_KEY ?? "",
        statements: await dumpDatabase(d1),
      }));
  if (!tablesOf(statements).includes("transfers"))
    throw new CommandError("That database holds no shop. Nothing was written.");
  writeBackup(path, statements, dataKey);
  const rows = statements.filter((statement) => statement.startsWith("INSERT")).length;
  const keyPlace = flags.remote ? `${LIVE_FOLDER}/secrets.json` : `${flags.data ?? ".data"}/data-key`;
  console.log(`Wrote ${plural(rows, "row")} to ${path}. It holds personal data, so keep it private.`);
  console.log(
    `It can be restored only with the DATA_KEY in ${keyPlace}. Keep a copy of that too, in another place.`,
  );
}
