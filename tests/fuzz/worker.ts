import { createHash } from "node:crypto";
import { inspect } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import type { Draw } from "./mutate";
import type { Job } from "./run";
import { targets } from "./targets";

const job: Job = workerData;
parentPort?.postMessage({ read: await fuzz(job) });

/** How many inputs were read, and not refused. */
async function fuzz({ target, seed, inputs }: Job): Promise<number> {
  const { make, check } = targets[target];
  let read = 0;
  for (let number = 0; number < inputs; number++) {
    parentPort?.postMessage({ startedOn: `${target} input ${number} of seed ${seed}` });
    const input = make(drawsFrom(`${seed} ${target} ${number}`));
    try {
      if (await check(input)) read++;
    } catch (error) {
      throw new Error(`${inspect(error)}\nInput: ${inspect(input, { maxStringLength: 600 })}`);
    }
  }
  return read;
}

function drawsFrom(seed: string): Draw {
  let count = 0;
  return (below) => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() % (below || 1);
}
