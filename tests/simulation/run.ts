import { once } from "node:events";
import { availableParallelism } from "node:os";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { type Outcome, simulate } from "./simulate";

/** Each seed is a new shop, so that a failure replays in seconds. */
const operationsInSeed = 1000;

if (isMainThread) await runSeeds(Number(process.argv[2]), Number(process.argv[3]));
else parentPort.on("message", async ({ seed, size }) => parentPort.postMessage(await simulate(seed, size)));

/** Seeds share nothing, so each core takes the next. One that fails stops no other. */
async function runSeeds(firstSeed: number, wanted: number): Promise<void> {
  const waiting = Array.from({ length: Math.ceil(wanted / operationsInSeed) }, (_, place) => ({
    seed: firstSeed + place,
    size: Math.min(operationsInSeed, wanted - place * operationsInSeed),
  }));
  const counts: Record<string, number> = {};
  let [done, failures] = [0, 0];

  function report(seed: number, size: number, { operations, failure, digest, ...outcome }: Outcome): void {
    done += operations;
    for (const [name, count] of Object.entries(outcome.counts)) counts[name] = (counts[name] ?? 0) + count;
    if (failure) {
      failures++;
      console.log(`✗ seed ${seed}, after ${operations} operations: ${failure}`);
      console.log(`  Replay it with: npm run simulate -- --seed ${seed} --operations ${size}`);
    } else {
      const seconds = Math.round(performance.now() / 1000);
      console.log(`✓ seed ${seed}: digest ${digest}, ${done} of ${wanted} operations, ${seconds} s`);
    }
  }
  async function useCore(): Promise<void> {
    // Building queries makes much short-lived garbage.
    const worker = new Worker(new URL(import.meta.url), {
      resourceLimits: { maxYoungGenerationSizeMb: 192 },
    });
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      worker.postMessage(next);
      const [outcome] = await once(worker, "message");
      report(next.seed, next.size, outcome);
    }
    await worker.terminate();
  }
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), waiting.length) }, useCore));

  console.log();
  for (const name of Object.keys(counts).sort()) console.log(`${String(counts[name]).padStart(9)}  ${name}`);
  console.log(
    failures > 0 ? `\nSeeds that failed: ${failures}.` : `\nEvery promise held through ${done} operations.`,
  );
  process.exitCode = failures > 0 ? 1 : 0;
}
