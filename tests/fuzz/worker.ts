import { createHash } from "node:crypto";
import { inspect } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import { readOrderList } from "#domain/order-lists/read-list";
import { catalog } from "#tests/order-lists";
import type { Draw } from "./mutate";
import type { Job } from "./run";
import { targets } from "./targets";

const job: Job = workerData;
parentPort?.postMessage({ figures: await ("target" in job ? fuzz(job) : timeFloods(job)) });

/** How many inputs were read, and not refused. */
async function fuzz({ target, seed, inputs }: Extract<Job, { target: string }>): Promise<number[]> {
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
  return [read];
}

/** The processor's milliseconds for each size, which a busy machine changes less than the clock's. */
async function timeFloods({ start, token, sizes }: Extract<Job, { token: string }>): Promise<number[]> {
  const times: number[] = [];
  for (const bytes of sizes) {
    parentPort?.postMessage({ startedOn: `${bytes} bytes of ${JSON.stringify(token)}` });
    const list = start + token.repeat((bytes - start.length) / Buffer.byteLength(token));
    const before = process.cpuUsage();
    await readOrderList(list, { network: "MTN", catalog });
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  return times;
}

function drawsFrom(seed: string): Draw {
  let count = 0;
  return (below) => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() % (below || 1);
}
