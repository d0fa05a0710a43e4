import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { buildSync } from "esbuild";
import { packageRoot } from "../../cli/package-root";

export type Job = { target: string; seed: string; inputs: number };

export const targetNames = ["text", "csv", "xlsx", "message", "phone", "amount"];

/** What Cloudflare gives a Worker. */
const heapMb = 128;
/** Far more than any input needs, so that only a reader that hangs meets it. */
const msForOneInput = 20_000;

let bundle: string | undefined;

/** Runs a job in a thread of its own, and counts the inputs that were read. It fails, naming the input, on a throw, a hang or a full heap. */
export function runCapped(job: Job): Promise<number> {
  bundle ??= bundleWorker();
  const worker = new Worker(bundle, { workerData: job, resourceLimits: { maxOldGenerationSizeMb: heapMb } });
  let current = "the start";
  let timer: NodeJS.Timeout;
  return new Promise<number>((resolve, reject) => {
    const fail = ({ message }: Error): void => reject(new Error(`At ${current}: ${message}`));
    timer = setTimeout(() => fail(new Error(`no answer in ${msForOneInput} ms`)), msForOneInput);
    worker.on("error", fail).on("message", ({ startedOn, read }) => {
      if (read !== undefined) resolve(read);
      current = startedOn;
      timer.refresh();
    });
  }).finally(() => {
    clearTimeout(timer);
    return worker.terminate();
  });
}

function bundleWorker(): string {
  const outfile = join(packageRoot, `.cache/fuzz-worker-${process.env.VITEST_POOL_ID}.mjs`);
  const entryPoints = [join(packageRoot, "tests/fuzz/worker.ts")];
  // The browser builds of the libraries are the ones that the deployed Worker has.
  buildSync({ entryPoints, outfile, bundle: true, format: "esm", external: ["node:*"] });
  return outfile;
}
