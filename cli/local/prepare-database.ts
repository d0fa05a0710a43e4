import { existsSync, renameSync, rmSync } from "node:fs";
import type { DemoSize } from "../../sandbox/demo/accounts";
import { CommandError } from "../command";
import { migrate } from "./migrations";
import { openRuntime, type RuntimeOptions } from "./runtime";

/**
 * Migrates the database, and fills a new one with demo data. A new one is built in a temporary folder and
 * renamed when it is complete, so that an interruption never leaves half a shop.
 */
export async function prepareDatabase(options: RuntimeOptions, demo: DemoSize | "none"): Promise<void> {
  const isNew = !existsSync(options.stateDir);
  const draftDir = `${options.stateDir}.new`;
  rmSync(draftDir, { recursive: true, force: true });

  const runtime = await openRuntime("demo", 0, isNew ? { ...options, stateDir: draftDir } : options);
  try {
    await migrate(await runtime.getD1Database("DB"));
    if (isNew && demo !== "none") {
      if (demo === "history") console.log("Filling the new shop with demo data…");
      const response = await runtime.dispatchFetch(`http://localhost/${demo}`, { method: "POST" });
      const problem = await response.text();
      if (!response.ok) throw new CommandError(`The demo data could not be written: ${problem}`);
    }
  } finally {
    await runtime.dispose();
  }
  if (isNew) renameSync(draftDir, options.stateDir);
}
