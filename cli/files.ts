import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";

/** Writes a file that only its owner can read. An interruption leaves the old file or the new, never a part. */
export function writePrivateFile(path: string, content: string | Uint8Array): void {
  writeFileSync(`${path}.new`, content, { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}

/** Runs `work` in a private temporary folder. It may hold secrets, so it is removed even after Ctrl-C. */
export async function withScratchFolder<T>(work: (dir: string) => Promise<T>): Promise<T> {
  const dir = mkdtempSync(join(tmpdir(), "cedi-bundles-"));
  const remove = (): void => rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", remove);
  try {
    return await work(dir);
  } finally {
    process.off("exit", remove);
    remove();
  }
}

/** `2026-03-04-101500`, for a file's name. */
export function timeStamp(): string {
  return new Date().toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
}

/** Why a file could not be used, such as "permission denied", without Node's codes. */
export function fileProblem(error: unknown): string {
  const { errno = 0, code, message } = error as NodeJS.ErrnoException;
  return code === "EISDIR" ? "it is a folder" : (getSystemErrorMap().get(errno)?.[1] ?? message);
}
