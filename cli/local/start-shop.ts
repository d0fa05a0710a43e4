import type { Miniflare } from "miniflare";
import type { DemoSize } from "../../sandbox/demo/accounts";
import { withSandbox } from "../../sandbox/settings";
import { BUILD_DIR } from "../package-root";
import { openDataFolder } from "./data-folder";
import type { Settings } from "./env-file";
import { freePort, HOST } from "./free-port";
import { prepareDatabase } from "./prepare-database";
import { resumePhone } from "./resume-phone";
import { type Database, openRuntime } from "./runtime";

export interface ShopOptions {
  /** 0 picks a free one. */
  port: number;
  dataDir: string;
  /** These override the settings that a local shop supplies itself. */
  settings?: Settings;
  /** What a new shop is filled with. */
  demo: DemoSize | "none";
  buildDir?: string;
}

export interface LocalShop {
  url: string;
  sandboxUrl: string;
  dataDir: string;
  settings: Settings;
  database(): Promise<Database>;
  stop(): Promise<void>;
}

/** Cloudflare's cron fires once a minute, which is too long to sit and watch. */
const SWEEP_MS = 5000;
const SANDBOX_TICK_MS = 1000;

/** Runs the built shop and its sandbox on this computer, for `start`, `dev` and the browser tests. */
export async function startShop(options: ShopOptions): Promise<LocalShop> {
  const { dataDir, demo, buildDir = BUILD_DIR } = options;
  const { stateDir, dataKey, release } = await openDataFolder(dataDir);
  const cleanups: (() => unknown)[] = [release];
  async function stop(): Promise<void> {
    for (const step of cleanups.splice(0).reverse()) await step();
  }
  async function serve(
    worker: "server" | "sandbox",
    port: number,
    settings: Settings,
    everyMs: number,
  ): Promise<Miniflare> {
    const runtime = await openRuntime(worker, port, { buildDir, stateDir, settings });
    cleanups.push(() => runtime.dispose(), runScheduledWork(runtime, everyMs));
    return runtime;
  }

  try {
    const secrets = { DATA_KEY: dataKey, ...options.settings };
    await prepareDatabase({ buildDir, stateDir, settings: { DATA_KEY: secrets.DATA_KEY } }, demo);

    const port = await freePort(options.port);
    const url = `http://${HOST}:${port}`;
    const sandbox = await serve("sandbox", 0, { SHOP_URL: url }, SANDBOX_TICK_MS);
    const sandboxUrl = (await sandbox.ready).origin;
    const settings = withSandbox(sandboxUrl, { SHOP_URL: url, ...secrets });
    const runtime = await serve("server", port, settings, SWEEP_MS);
    await resumePhone(sandbox, await runtime.getD1Database("DB"));
    return { url, sandboxUrl, dataDir, settings, database: () => runtime.getD1Database("DB"), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Returns a function that stops the timer and waits for the run in progress. */
function runScheduledWork(runtime: Miniflare, everyMs: number): () => Promise<void> {
  let running: Promise<void> | undefined;
  async function run(): Promise<void> {
    try {
      const worker = await runtime.getWorker();
      const { outcome } = await worker.scheduled({ cron: "* * * * *" });
      if (outcome !== "ok") console.error(`Scheduled work ended with "${outcome}".`);
    } catch (error) {
      console.error("Scheduled work could not run:", error);
    }
    running = undefined;
  }
  const timer = setInterval(() => {
    running ??= run();
  }, everyMs);
  return async () => {
    clearInterval(timer);
    await running;
  };
}
