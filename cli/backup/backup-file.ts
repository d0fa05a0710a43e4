import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { CommandError } from "../command";
import { fileProblem, writePrivateFile } from "../files";
import { joinStatements, splitStatements } from "./statements";

export interface Backup {
  madeAt: string;
  /** Identifies the `DATA_KEY` that the backup needs, without revealing it. */
  keyMark: string;
  statements: string[];
}

const HEADER = /^-- Cedi Bundles backup 1, made (\S+), key (\S+), sha256 (\w+)\n/;
/** Just under the longest string that Node can hold. */
const MAX_BYTES = 500 * 1024 * 1024;

/** Writes gzipped SQL under a one-line header. The write is atomic, and only the file's owner can read it. */
export function writeBackup(path: string, statements: string[], keyMark: string): void {
  const body = joinStatements(statements);
  const header = `-- Cedi Bundles backup 1, made ${new Date().toISOString()}, key ${keyMark}, sha256 ${sha256(body)}\n`;
  if (Buffer.byteLength(header + body) > MAX_BYTES)
    throw new CommandError("A backup holds at most 500 MB of SQL.");
  try {
    mkdirSync(dirname(path), { recursive: true });
    writePrivateFile(path, gzipSync(header + body));
  } catch (error) {
    throw new CommandError(`Cannot write ${path}: ${fileProblem(error)}.`);
  }
}

export function readBackup(path: string): Backup {
  if (!existsSync(path)) throw new CommandError(`There is no file ${path}.`);
  const damaged = new CommandError(`${path} is damaged or cut short. Nothing was changed. Use another copy.`);
  let text: string;
  try {
    const bytes = readFileSync(path);
    // Some browsers decompress a file when they download it.
    const isGzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    text = (isGzipped ? gunzipSync(bytes, { maxOutputLength: MAX_BYTES }) : bytes).toString();
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw damaged;
    throw new CommandError(`Cannot read ${path}: ${fileProblem(error)}.`);
  }
  const [header, madeAt = "", keyMark = "", checksum] = HEADER.exec(text) ?? [];
  if (!header) throw new CommandError(`${path} was not made by "cedi-bundles backup". Nothing was changed.`);
  const body = text.slice(header.length);
  if (sha256(body) !== checksum) throw damaged;
  return { madeAt, keyMark, statements: splitStatements(body) };
}

function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
