import { fileURLToPath } from "node:url";
import { runProgram } from "../../bin/processes.js";
import { bundleSimulation, type Patch } from "../../cli/checkout/bundle-simulation";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** Runs it in a process of its own, as `npm run simulate` does. */
export async function runSimulation(run: { seed: number; operations: number; patch?: Patch }) {
  const bundle = await bundleSimulation(
    root,
    run.patch ? "simulation-patched" : "simulation-test",
    run.patch,
  );
  return runProgram(process.execPath, [bundle, `${run.seed}`, `${run.operations}`], {});
}
