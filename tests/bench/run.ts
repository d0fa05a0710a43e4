import { cpus, loadavg } from "node:os";
import type { Bench } from "./bench";
import { busyWallet } from "./busy-wallet";
import { costs } from "./costs";
import { allowance } from "./delivery/allowance";
import { outage } from "./delivery/outage";
import { pace } from "./delivery/pace";
import { turns } from "./delivery/turns";
import { limits } from "./limits/limits";
import { lot } from "./lot";
import { scale } from "./scale/scale";
import { slowPhone } from "./slow-phone";
import { sockets } from "./sockets";
import { throughput } from "./throughput";

const BENCHES: Record<string, Bench> = {
  throughput,
  "busy-wallet": busyWallet,
  lot,
  "slow-phone": slowPhone,
  sockets,
  pace,
  turns,
  allowance,
  outage,
  scale,
  costs,
  limits,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHES);
if (chosen.some((name) => !Object.hasOwn(BENCHES, name))) {
  console.error(`The benchmarks are: ${Object.keys(BENCHES).join(", ")}.`);
  process.exit(2);
}

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`,
);
for (const name of chosen) {
  console.log(`\n${name}…`);
  for (const { measure, value, goal, holds } of await BENCHES[name]()) {
    console.log(`${holds ? "✓" : "✗"} ${measure}: ${value}. Goal: ${goal}.`);
  }
}
process.exit(0);
