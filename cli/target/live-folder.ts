import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { CommandError, type Flags, UsageError } from "../command";
import { writePrivateFile } from "../files";
import type { Settings } from "../local/env-file";

/** Where `deploy` saves the live shop's files: in the working directory, which an upgrade leaves alone. */
export const LIVE_FOLDER = ".cedi-live";

type LiveFile = "wrangler.json" | "database.json" | "secrets.json" | "connections.json";

export function liveFile(name: LiveFile): string {
  return resolve(LIVE_FOLDER, name);
}

/** The file's path. It throws if no shop was deployed from this folder. */
export function deployedFile(name: LiveFile): string {
  if (existsSync(liveFile(name))) return liveFile(name);
  throw new CommandError(
    `There is no ${LIVE_FOLDER}/${name} here. Go to the folder that you deployed from, or run "npx cedi-bundles deploy".`,
  );
}

/** Writes the file atomically. Only its owner can read it, and git ignores it. */
export function writeLiveFile(name: LiveFile, content: object): void {
  mkdirSync(LIVE_FOLDER, { recursive: true, mode: 0o700 });
  writeFileSync(join(LIVE_FOLDER, ".gitignore"), "*\n");
  writePrivateFile(liveFile(name), `${JSON.stringify(content, null, 2)}\n`);
}

export function readLiveFile<T extends object>(name: LiveFile): T | undefined {
  const path = liveFile(name);
  if (!existsSync(path)) return undefined;
  try {
    return JSON.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
  } catch {
    // The parser's error message quotes the file, which may hold secrets.
    throw new CommandError(`${path} cannot be read. Put back your copy of it.`);
  }
}

/** Cloudflare never gives a secret back, so these are the only readable copy. */
export function savedSecrets(): Settings {
  return readLiveFile<Settings>("secrets.json") ?? {};
}

/** Once a live shop is deployed there is no default, so that nobody backs up the demo by mistake. */
export function requireOneShop({ remote, data }: Flags): void {
  if (remote && data) throw new UsageError("Give either --data or --remote, not both.");
  if (!remote && !data && existsSync(LIVE_FOLDER))
    throw new UsageError("Add --remote for the live shop, or --data .data for the one on this computer.");
}
