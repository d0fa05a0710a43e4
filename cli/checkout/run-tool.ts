import type { SpawnOptions } from "node:child_process";
import { join } from "node:path";
import { runProgram } from "../../bin/processes.js";
import { CommandError } from "../command";
import { packageRoot } from "../package-root";

/** Runs an installed tool. Unless `stdio` says otherwise, its output shows only if it fails. */
export async function runTool(tool: string, args: string[], options: SpawnOptions = {}): Promise<void> {
  const { ok, output } = await runProgram(join(packageRoot, "node_modules/.bin", tool), args, {
    cwd: packageRoot,
    stdio: ["ignore", "pipe", "pipe"],
    shell: process.platform === "win32",
    ...options,
  });
  if (!ok) throw new CommandError(`${output}\n"${[tool, ...args].join(" ")}" failed.`.trimStart());
}
