import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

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
