import type { Miniflare } from "miniflare";
import type { DemoSize } from "../../sandbox/demo/accounts";
import { withoutKeys, withSandbox } from "../../sandbox/settings";
import { BUILD_DIR } from "../package-root";
import { openDataFolder } from "./data-folder";
import { beganEmpty, firstPasswordLink, shopBehind } from "./empty-shop";
import type { Settings } from "./env-file";
import { freePort, HOST } from "./free-port";
import { prepareDatabase } from "./prepare-database";
import { resumeSandbox } from "./resume-sandbox";
import { type Database, openRuntime } from "./runtime";

export interface ShopOptions {
  /** 0 picks a free one. */
  port: number;
  dataDir: string;
  /** These override the settings that a local shop supplies itself. */
  settings?: Settings;
  /** What a new shop is filled with. With `none` it has one admin and no service's key. */
  demo: DemoSize | "none";
  buildDir?: string;
}

export interface LocalShop {
  url: string;
  sandboxUrl: string;
  dataDir: string;
  settings: Settings;
  /** It began with no demo data, at this start or an earlier one. */
  isEmpty: boolean;
  /** Sets the password of an empty shop's first admin, while they have none. */
  passwordLink: string | null;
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
    const isEmpty = beganEmpty(dataDir, stateDir, demo === "none");
    await prepareDatabase({ buildDir, stateDir, settings: { DATA_KEY: secrets.DATA_KEY } }, demo);

    const port = await freePort(options.port);
    const url = `http://${HOST}:${port}`;
    const tour = isEmpty ? "empty" : "demo";
    const sandbox = await serve("sandbox", 0, { SHOP_URL: url, TOUR: tour }, SANDBOX_TICK_MS);
    const sandboxUrl = (await sandbox.ready).origin;
    const settings = (isEmpty ? withoutKeys : withSandbox)(sandboxUrl, { SHOP_URL: url, ...secrets });
    const runtime = await serve("server", port, settings, SWEEP_MS);
    const database = (): Promise<Database> => runtime.getD1Database("DB");
    const d1 = await database();
    const shop = shopBehind(d1, settings);
    await resumeSandbox(sandbox, d1, shop, settings);
    const passwordLink = isEmpty ? await firstPasswordLink(shop) : null;
    return { url, sandboxUrl, dataDir, settings, isEmpty, passwordLink, database, stop };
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
