import { join } from "node:path";
import { expect } from "vitest";
import { runProgram } from "../../../bin/processes.js";
import { packageRoot } from "../../../cli/package-root";
import type { newOwner } from "./owner";

/** Checks each call's command and flags against wrangler's own `--help`. Gives each command's help. */
export async function checkAgainstHelp(owner: ReturnType<typeof newOwner>, calls: string[][]) {
  const program = join(packageRoot, "node_modules/wrangler/bin/wrangler.js");
  const env = { ...owner.env, WRANGLER_HIDE_BANNER: "true", WRANGLER_SEND_METRICS: "false" };
  const helps: Record<string, string> = {};
  for (const call of calls) {
    const [name] = /^(d1 (migrations|time-travel) \w+|(d1|secret) \w+|\w+)/.exec(call.join(" "));
    const args = [program, ...name.split(" "), "--help"];
    helps[name] ??= (await runProgram(process.execPath, args, { env, cwd: owner.home })).output;
    expect(helps[name]).toContain(`wrangler ${name}`);
    for (const flag of call.filter((word) => word.startsWith("--")))
      expect(helps[name], name).toMatch(new RegExp(`${flag.split("=")[0]}\\s`));
  }
  return helps;
}
