import { readFileSync, statSync } from "node:fs";
import { parseEnv } from "node:util";
import { CommandError } from "../command";

export type Settings = Record<string, string>;

/** Reads one `NAME=value` a line. An error names the line but never shows it: it may hold a secret. */
export function readEnvFile(path: string): Settings {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found || found.isDirectory()) throw new CommandError(`There is no settings file at ${path}.`);

  // Windows editors save with a byte-order mark, and PowerShell in UTF-16.
  const bytes = readFileSync(path);
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);

  const settings: Settings = {};
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const [, name, value] = /^\s*(?:export\s+)?([A-Za-z_]\w*)\s*=(.*)$/.exec(line) ?? [];
    if (!name) throw new CommandError(`Line ${index + 1} of ${path} is not NAME=value.`);
    Object.assign(settings, parseEnv(`${name}=${value?.trim()}\n`));
  }
  return settings;
}
