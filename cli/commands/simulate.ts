import { runProgram } from "../../bin/processes.js";
import { bundleSimulation } from "../checkout/bundle-simulation";
import { type Command, CommandError, UsageError } from "../command";
import { packageRoot } from "../package-root";

export const simulate: Command = {
  summary: "Trade under seeded faults, and check the money against a model",
  flags: {
    seed: { placeholder: "N", help: "The first seed (default 1)" },
    operations: { placeholder: "N", help: "How many, over consecutive seeds (default 100000)" },
  },
  checkoutOnly: true,
  async run({ seed = "1", operations = "100000" }) {
    const args = [wholeNumber("seed", seed, 0), wholeNumber("operations", operations, 1)];
    const bundle = await bundleSimulation(packageRoot, "simulation");
    const { ok } = await runProgram(process.execPath, [bundle, ...args], { stdio: "inherit" });
    if (!ok) throw new CommandError("The simulation failed.");
  },
};

function wholeNumber(flag: string, typed: string, least: number): string {
  const digits = typed.trim().replace(/[,_](?=\d{3})/g, "");
  if (/^\d{1,15}$/.test(digits) && Number(digits) >= least) return digits;
  throw new UsageError(`--${flag} takes a whole number from ${least} up, not "${typed}".`);
}
