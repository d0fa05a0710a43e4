import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { type ShopOptions, startShop } from "../../cli/local/start-shop";
import { BUILD_DIR, packageRoot } from "../../cli/package-root";
import { serviceDescriptions } from "../../server/services";

type Call = {
  by: "request" | "runner" | "sweep";
  from: number;
  to: number;
  rowsRead: number;
  rowsWritten: number;
};

/** Settings for a shop that has no outside service. */
export const noServices = Object.fromEntries(
  serviceDescriptions.map(({ settings }) => [settings.key.name, ""]),
);

/** The built shop, with its D1 calls counted unless `metered` is false. Without a `dataDir` it is a new one. */
export async function startInstrumented({
  metered = true,
  ...options
}: Partial<ShopOptions> & { metered?: boolean } = {}) {
  const buildDir = mkdtempSync(join(tmpdir(), "cedi-bundles-bench-"));
  for (const part of ["client", "demo", "sandbox"])
    symlinkSync(join(BUILD_DIR, part), join(buildDir, part), "junction");
  await build({
    entryPoints: [join(packageRoot, "tests/bench/meter.worker.js")],
    outfile: join(buildDir, "server/index.js"),
    bundle: true,
    format: "esm",
    external: ["cloudflare:*", "node:*"],
    logLevel: "error",
  });
  const settings = { ...options.settings, METERED: metered ? "yes" : "" };
  const shop = await startShop({
    port: 0,
    demo: "accounts",
    dataDir: join(buildDir, "data"),
    ...options,
    buildDir,
    settings,
  });

  async function takeCalls(delayMs: number): Promise<Call[]> {
    const init = { method: "POST", headers: { Connection: "close" }, body: JSON.stringify({ delayMs }) };
    return (await fetch(`${shop.url}/__meter`, init)).json();
  }

  return {
    ...shop,
    /**
     * What the work cost. A delay on each call makes those that run side by side overlap for certain.
     * The top figures are for requests and wallets; `runner` and `sweep` are what went on behind them.
     */
    async measure(work: () => Promise<unknown>, { delayMs = 0 } = {}) {
      await takeCalls(delayMs);
      await work();
      const calls = await takeCalls(0);
      const usageBy = (who: Call["by"]) => usageOf(calls.filter(({ by }) => by === who));
      return { ...usageBy("request"), runner: usageBy("runner"), sweep: usageBy("sweep") };
    },
    async stop() {
      await shop.stop();
      rmSync(buildDir, { recursive: true, force: true });
    },
  };
}

/** Round trips are the longest chain of calls in which each began after the one before had ended. */
function usageOf(calls: Call[]) {
  const usage = { calls: calls.length, roundTrips: 0, rowsRead: 0, rowsWritten: 0 };
  let chainEnd = 0;
  for (const { from, to, rowsRead, rowsWritten } of calls.toSorted((a, b) => a.to - b.to)) {
    usage.rowsRead += rowsRead;
    usage.rowsWritten += rowsWritten;
    if (from < chainEnd) continue;
    usage.roundTrips++;
    chainEnd = to;
  }
  return usage;
}
