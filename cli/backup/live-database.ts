import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CommandError } from "../command";
import { deleteSecret, putSecrets } from "../deploy/cloudflare";
import { keptSecrets, LIVE_FOLDER, liveFile } from "../target/live-folder";
import { runWrangler } from "../target/wrangler";
import { joinStatements, splitStatements } from "./statements";

export const CLOSED = "CLOSED_FOR_RESTORE";

/** The key that the live Worker was given. */
export function liveDataKey(): string {
  const { DATA_KEY } = keptSecrets();
  if (DATA_KEY) return DATA_KEY;
  throw new CommandError(
    `There is no DATA_KEY in ${LIVE_FOLDER} here. Go to the folder that you deployed from.`,
  );
}

/** One consistent copy. D1 answers no other query while it is made. */
export function exportLive(): Promise<string[]> {
  return withScratchFile("export.sql", async (file) => {
    await onLive("d1", "export", "DB", "--remote", "--skip-confirmation", "--output", file);
    return splitStatements(readFileSync(file, "utf8"));
  });
}

/** D1 runs a file as one transaction. */
export function executeLive(statements: string[]): Promise<void> {
  return withScratchFile("import.sql", async (file) => {
    writeFileSync(file, joinStatements(statements));
    await onLive("d1", "execute", "DB", "--remote", "--yes", "--file", file);
  });
}

/** By a secret of the Worker's, since a flag in the database would be rewound with it. */
export function closeLiveShop(): Promise<void> {
  liveConfig();
  return putSecrets({ [CLOSED]: "yes" });
}

export function openLiveShop(): Promise<void> {
  liveConfig();
  return deleteSecret(CLOSED);
}

function onLive(...args: string[]): Promise<string> {
  return runWrangler([...args, "--config", liveConfig()]);
}

/** Refuses a folder that nothing was deployed from. */
function liveConfig(): string {
  const config = liveFile("wrangler.json");
  if (!existsSync(config))
    throw new CommandError(`There is no ${LIVE_FOLDER} here. Go to the folder that you deployed from.`);
  return config;
}

/** In a folder that only this user can read, and that is removed afterwards. */
export async function withScratchFile<T>(name: string, work: (path: string) => Promise<T>): Promise<T> {
  const dir = mkdtempSync(join(tmpdir(), "cedi-bundles-"));
  try {
    return await work(join(dir, name));
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
