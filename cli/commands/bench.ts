import { runProgram } from "../../bin/processes.js";
import { buildIfStale } from "../checkout/build-if-stale";
import { ensureChromium } from "../checkout/chromium";
import { runTool } from "../checkout/run-tool";
import { type Command, CommandError } from "../command";
import { packageRoot } from "../package-root";

export const bench: Command = {
  summary: "Measure the shop's speed against its goals",
  flags: { only: { placeholder: "NAMES", help: "Run only these, with commas between them" } },
  checkoutOnly: true,
  async run({ only }) {
    await Promise.all([buildIfStale(), ensureChromium()]);
    const bundle = ["--bundle", "--platform=node", "--format=esm", "--packages=external"];
    await runTool("esbuild", ["tests/bench/run.ts", ...bundle, "--outfile=dist/bench.js"]);
    const args = ["dist/bench.js", ...(only?.split(",") ?? [])];
    const { ok } = await runProgram(process.execPath, args, { cwd: packageRoot, stdio: "inherit" });
    if (!ok) throw new CommandError("The benchmarks did not finish.");
  },
};
