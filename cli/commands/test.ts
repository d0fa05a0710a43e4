import { buildIfStale } from "../checkout/build-if-stale";
import { ensureChromium } from "../checkout/chromium";
import { runTool } from "../checkout/run-tool";
import { type Command, CommandError } from "../command";

/** None reads what another writes, so they can run side by side. The slowest come first. */
const CHECKS: Record<string, () => Promise<void>> = {
  "unit and integration tests": () =>
    runTool("vitest", ["run", "--project=!built", "--tagsFilter=!long"], { stdio: "inherit" }),
  build: buildIfStale,
  "types of the Worker": () => runTool("tsc", []),
  "types of the commands": () => runTool("tsc", ["-p", "tsconfig.node.json"]),
  "import rules": () => runTool("depcruise", ["."]),
  lint: () => runTool("biome", ["check", "--error-on-warnings", "."]),
  "a Chromium to test in": ensureChromium,
};

/** Vitest spreads over the cores by itself; one more lane fills the gaps that it leaves. */
const LANES = 2;

/** Marks the browser tests that are too slow for every commit. Vitest's carry the tag `long`. */
const LONG_JOURNEY = "\\.long\\.spec\\.ts";

export const test: Command = {
  summary: "Run lint, types, import rules, and unit, integration and browser tests",
  flags: {},
  checkoutOnly: true,
  async run() {
    const waiting = Object.entries(CHECKS);
    const failed: string[] = [];
    async function lane(): Promise<void> {
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        if (!(await report(...next))) failed.push(next[0]);
      }
    }
    await Promise.all(Array.from({ length: LANES }, lane));
    if (failed.length > 0) throw new CommandError(`Failed: ${failed.join(", ")}.`);

    await runTool("vitest", ["run", "--project=built"], { stdio: "inherit" });
    await runTool("playwright", ["test", "--grep-invert", LONG_JOURNEY], { stdio: "inherit" });
  },
};

export const testLong: Command = {
  summary: "Run the tests that are too slow for every commit",
  flags: {},
  checkoutOnly: true,
  async run() {
    await runTool("vitest", ["run", "--project=!built", "--tagsFilter=long"], { stdio: "inherit" });
    await ensureChromium();
    await runTool("playwright", ["test", "--grep", LONG_JOURNEY], { stdio: "inherit" });
    await runTool("vitest", ["run", "--mode=long"], { stdio: "inherit" });
  },
};

async function report(name: string, check: () => Promise<void>): Promise<boolean> {
  const startedAt = performance.now();
  try {
    await check();
    console.log(`✓ ${name} (${Math.round((performance.now() - startedAt) / 1000)} s)`);
    return true;
  } catch (error) {
    console.error(`✗ ${name}\n${error instanceof Error ? error.message : error}`);
    return false;
  }
}
