import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CommandError, type Flags } from "../command";
import { liveSecretNames } from "../deploy/cloudflare";
import { isAnotherKey, keyMarkOf, liveKeyMarks } from "../deploy/secrets";
import { withScratchFolder } from "../files";
import { readEnvFile } from "../local/env-file";
import { LIVE_FOLDER, savedSecrets } from "../target/live-folder";
import { runOnLiveShop } from "../target/wrangler";
import { joinStatements, splitStatements } from "./statements";

/**
 * Identifies the live shop's `DATA_KEY`. What Cloudflare reports outranks the local copy of the key, so that
 * a lost or wrong copy never mislabels a backup.
 */
export async function liveKeyMark({ "env-file": envFile }: Flags): Promise<string> {
  const live = await liveSecretNames();
  const dataKey = (envFile && readEnvFile(envFile).DATA_KEY) || savedSecrets().DATA_KEY;
  if (dataKey && !isAnotherKey(dataKey, live)) return keyMarkOf(dataKey);
  const [mark, another] = liveKeyMarks(live);
  if (mark && !another) return mark;
  throw new CommandError(
    `The live shop's DATA_KEY is not known. Put back your copy of ${LIVE_FOLDER}, or give it in --env-file.`,
  );
}

/** Exports a consistent snapshot of the live database. D1 answers no other query meanwhile. */
export function exportLive(): Promise<string[]> {
  return withScratchFolder(async (dir) => {
    const file = join(dir, "export.sql");
    await runOnLiveShop(["d1", "export", "DB", "--remote", "--skip-confirmation", "--output", file]);
    return splitStatements(readFileSync(file, "utf8"));
  });
}

/** D1 runs a file as one transaction. */
export function executeLive(statements: string[]): Promise<void> {
  return withScratchFolder(async (dir) => {
    const file = join(dir, "import.sql");
    writeFileSync(file, joinStatements(statements));
    await runOnLiveShop(["d1", "execute", "DB", "--remote", "--yes", "--file", file]);
  });
}
