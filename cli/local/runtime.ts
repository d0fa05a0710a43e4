import { dirname, join } from "node:path";
import type { Miniflare } from "miniflare";
import { packageRoot } from "../package-root";
import type { Settings } from "./env-file";
import { HOST } from "./free-port";

export interface RuntimeOptions {
  buildDir: string;
  stateDir: string;
  settings: Settings;
}

export type Database = Awaited<ReturnType<Miniflare["getD1Database"]>>;

/**
 * Runs a built Worker on the Workers runtime, as `wrangler.toml` describes it. Of the shop's bindings, the
 * demo's Worker gets only the database, and the sandbox gets none.
 */
export async function openRuntime(
  worker: "server" | "demo" | "sandbox",
  port: number,
  { buildDir, stateDir, settings }: RuntimeOptions,
): Promise<Miniflare> {
  const [{ Miniflare }, wrangler] = await Promise.all([import("miniflare"), loadWrangler()]);
  const { workerOptions } = wrangler.unstable_getMiniflareWorkerOptions(
    join(packageRoot, "wrangler.toml"),
    undefined,
    { overrides: { assets: { directory: join(buildDir, "client") } } },
  );
  const { compatibilityDate, compatibilityFlags, d1Databases } = workerOptions;
  const script = join(buildDir, worker, "index.js");

  const runtime = new Miniflare({
    compatibilityDate,
    compatibilityFlags,
    ...{ server: workerOptions, demo: { d1Databases }, sandbox: {} }[worker],
    modules: [{ type: "ESModule", path: script }],
    modulesRoot: dirname(script),
    bindings: settings,
    defaultPersistRoot: worker === "sandbox" ? undefined : stateDir,
    host: HOST,
    port,
    // Otherwise Miniflare fetches a sample of `request.cf` from Cloudflare.
    cf: false,
  });
  await runtime.ready.catch(async (error: unknown) => {
    await runtime.dispose().catch(() => undefined); // It rejects with the same error.
    throw error;
  });
  return runtime;
}

/** Loads wrangler on demand, since that takes a second. It reads these environment variables as it loads. */
export function loadWrangler(): Promise<typeof import("wrangler")> {
  Object.assign(process.env, {
    WRANGLER_SEND_METRICS: "false",
    WRANGLER_HIDE_BANNER: "true",
    CLOUDFLARE_CF_FETCH_ENABLED: "false",
    CLOUDFLARE_LOAD_DEV_VARS_FROM_DOT_ENV: "false",
  });
  return import("wrangler");
}
