import { readFileSync } from "node:fs";
import { cloudflareTest, readD1Migrations } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";

process.env.CLOUDFLARE_CF_FETCH_ENABLED = "false";
process.env.WRANGLER_SEND_METRICS = "false";

const specs = process.env.VENDOR_SPECS_DIR;
const telegramSpec = specs ? JSON.parse(readFileSync(`${specs}/telegram/api.min.json`, "utf8")) : null;

export default defineConfig(async ({ mode }) => ({
  plugins: [
    cloudflareTest({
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
        },
        bindings: {
          SHOP_URL: "https://shop.test",
          DATA_KEY: "a key for tests, which protects nothing",
          MIGRATIONS: await readD1Migrations("migrations"),
        },
      },
    }),
  ],
  test: {
    include:
      mode === "release"
        ? ["tests/releases/record.ts"]
        : ["{server,web,bot,worker,sandbox,tests}/**/*.test.{ts,tsx}"],
    tags: [{ name: "long", description: "Too slow for every commit", timeout: 240_000 }],
    provide: { telegramSpec },
    // Loading the modules takes longer than most files' tests, and `openShop` empties the database.
    isolate: false,
    maxWorkers: 2,
    // Generous, so that a busy machine makes a test slow and never makes it fail.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
  },
}));
