import { planCheck } from "../../tests/support/plan-check";
import { ensureChromium } from "../checkout/chromium";
import { runTool } from "../checkout/run-tool";
import { type Command, CommandError } from "../command";

type Checks = Record<string, () => Promise<void>>;

const STATIC_CHECKS: Checks = {
  lint: () => runTool("biome", ["check", "--error-on-warnings", "."]),
  "types of the Worker": () => runTool("tsc", []),
  "types of the commands": () => runTool("tsc", ["-p", "tsconfig.node.json"]),
  "import rules": () => runTool("depcruise", ["."]),
};

/** Marks the browser tests that are too slow for every commit. Vitest's carry the tag `long`. */
const LONG_JOURNEY = "\\.long\\.spec\\.ts";

export const check: Command = {
  summary: "Run lint, types, import rules, and the tests nearest to the uncommitted change",
  flags: {},
  checkoutOnly: true,
  async run() {
    const { files, specs, summary } = await planCheck();
    const tests = files.length > 0 && { tests: () => vitest("--tagsFilter=!long", ...files) };
    await runSideBySide({ ...STATIC_CHECKS, ...tests });
    if (specs.length > 0) await playwright(...specs);
    console.log(`\n${summary}`);
  },
};

export const test: Command = {
  summary: "Run lint, types, import rules, and unit, integration and browser tests",
  flags: {},
  checkoutOnly: true,
  async run() {
    // Vitest starts by building the shop, which leaves a core for the other checks.
    await runSideBySide({ ...STATIC_CHECKS, "tests without a browser": () => vitest("--tagsFilter=!long") });
    await playwright("--grep-invert", LONG_JOURNEY);
  },
};

export const testLong: Command = {
  summary: "Run the tests that are too slow for every commit",
  flags: {},
  checkoutOnly: true,
  async run() {
    await vitest("--tagsFilter=long");
    await vitest("--mode=d1", "--project=workers", "--tagsFilter=!long");
    await playwright("--grep", LONG_JOURNEY);
    await vitest("--mode=long");
  },
};

function vitest(...args: string[]): Promise<void> {
  return runTool("vitest", ["run", ...args], { stdio: "inherit" });
}

async function playwright(...args: string[]): Promise<void> {
  await ensureChromium();
  await runTool("playwright", ["test", ...args], { stdio: "inherit" });
}

async function runSideBySide(checks: Checks): Promise<void> {
  const startedAt = performance.now();
  const failed: string[] = [];
  await Promise.all(
    Object.entries(checks).map(async ([name, run]) => {
      try {
        await run();
        console.log(`✓ ${name} (${Math.round((performance.now() - startedAt) / 1000)} s)`);
      } catch (error) {
        console.error(`✗ ${name}\n${error instanceof Error ? error.message : error}`);
        failed.push(name);
      }
    }),
  );
  if (failed.length > 0) throw new CommandError(`Failed: ${failed.join(", ")}.`);
}
