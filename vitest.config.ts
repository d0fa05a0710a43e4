import { readFileSync } from "node:fs";
import { cloudflareTest, readD1Migrations } from "@cloudflare/vitest-pool-workers";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import type { ProjectConfig } from "vitest/node";
import { findTests, usesRuntime } from "./tests/support/find-tests";

process.env.CLOUDFLARE_CF_FETCH_ENABLED = "false";
process.env.WRANGLER_SEND_METRICS = "false";

// The Workers pool stops its runtime without waiting for its own socket to close, and prints the complaint.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (text, ...rest) =>
  /^exception = .*WebSocket peer disconnected/.test(`${text}`) || write(text, ...rest);

const specs = process.env.VENDOR_SPECS_DIR;
const telegramSpec = specs ? JSON.parse(readFileSync(`${specs}/telegram/api.min.json`, "utf8")) : null;

const workersRuntime = cloudflareTest(async () => ({
  main: "tests/support/worker.ts",
  miniflare: {
    compatibilityDate: "2026-04-26",
    compatibilityFlags: ["nodejs_compat"],
    d1Databases: ["DB", "RELEASED_DB"],
    ratelimits: {
      API_CALLS: { simple: { limit: 1500, period: 60 } },
      ACCOUNT_TRIES: { simple: { limit: 600, period: 60 } },
    },
    durableObjects: {
      WALLETS: { className: "Wallet", useSQLite: true },
      RUNNERS: { className: "Runner", useSQLite: true },
      HUB: { className: "Hub", useSQLite: true },
      TEST_DATABASE: { className: "TestDatabase", useSQLite: true },
    },
    bindings: {
      SHOP_URL: "https://shop.test",
      DATA_KEY: "a key for tests, which protects nothing",
      MIGRATIONS: await readD1Migrations("migrations"),
    },
  },
}));

function project(
  name: string,
  include: string[],
  options: ProjectConfig = {},
): TestProjectInlineConfiguration {
  return {
    plugins: name === "workers" ? [workersRuntime] : [],
    test: {
      name,
      include,
      tags: [{ name: "long", description: "Too slow for every commit", timeout: 240_000 }],
      provide: { telegramSpec },
      // Loading the modules takes longer than most files' tests, and `openShop` empties the database.
      isolate: false,
      // Generous, so that a busy machine makes a test slow and never makes it fail.
      testTimeout: 120_000,
      hookTimeout: 120_000,
      expect: { poll: { timeout: 30_000, interval: 20 } },
      ...options,
    },
  };
}

export default defineConfig(({ mode }) => {
  const files = findTests();
  const globalSetup = "tests/support/build-first.ts";
  if (mode === "long") {
    const long = project("long", files.long, { globalSetup, testTimeout: 600_000 });
    return { test: { projects: [long], maxWorkers: 1 } };
  }
  if (mode === "release")
    return { test: { projects: [project("workers", ["tests/releases/record.ts"])], silent: "passed-only" } };
  const filesOnLocalD1 = mode === "d1" ? files.workers : files.workers.filter(usesRuntime);
  return {
    test: {
      projects: [
        project("node", files.node),
        project("workers", files.workers, {
          setupFiles: "tests/support/run-in-object.ts",
          provide: { telegramSpec, filesOnLocalD1 },
        }),
        project("built", files.built, { globalSetup }),
      ],
      maxWorkers: 2,
      // Many tests provoke errors on purpose, so only a failing test shows its log.
      silent: "passed-only",
      slowTestThreshold: 10_000,
    },
  };
});
