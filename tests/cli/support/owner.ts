import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "#tests/scratch-folder";
import { runProgram } from "../../../bin/processes.js";
import { packageRoot } from "../../../cli/package-root";

/** An owner's empty folder, and a Cloudflare account that is only the stand-in for wrangler. */
export function newOwner() {
  const dir = scratchFolder();
  const home = join(dir, "home");
  const accountDir = join(dir, "cloudflare");
  for (const folder of [home, accountDir]) mkdirSync(folder, { recursive: true });
  const env = {
    ...process.env,
    CEDI_BUNDLES_WRANGLER: join(packageRoot, "tests/cli/support/wrangler-stand-in.js"),
    STAND_IN_ACCOUNT: accountDir,
    FORCE_COLOR: "0",
    CLOUDFLARE_ACCOUNT_ID: undefined,
    WRANGLER_LOG_PATH: join(dir, "logs"),
    CONNECTIONS_FILE: join(accountDir, "connections"),
    NODE_OPTIONS: `--require ${JSON.stringify(join(packageRoot, "tests/cli/support/loopback-only.cjs"))}`,
    // A proxy on loopback would carry a call past that guard.
    ...Object.fromEntries(
      Object.keys(process.env).flatMap((name) => (/_proxy$/i.test(name) ? [[name, undefined]] : [])),
    ),
  };
  const text = (name: string): string =>
    existsSync(join(accountDir, name)) ? readFileSync(join(accountDir, name), "utf8") : "";
  const account = () => JSON.parse(text("account.json") || "{}");
  const runRelease = (root: string, ...args: string[]) =>
    runProgram(process.execPath, ["--", join(root, "bin/cedi-bundles.js"), ...args], { cwd: home, env });
  return {
    home,
    env,
    /** Every host that a command has tried to connect to. */
    hosts: (): string[] => [...new Set(text("connections").split("\n").filter(Boolean))],
    /** Writes a settings file, and gives the flag that names it. */
    envFile(settings: Record<string, string>): string[] {
      const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}`);
      writeFileSync(join(home, "shop.env"), lines.join("\r\n"));
      return ["--env-file", "shop.env"];
    },
    /** Also a `--data` folder, which holds the live database. */
    accountDir,
    account,
    changeAccount: (change: object) =>
      writeFileSync(join(accountDir, "account.json"), JSON.stringify({ ...account(), ...change })),
    calls: (): string[][] =>
      text("calls.jsonl")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    run: (...args: string[]) => runRelease(packageRoot, ...args),
    runRelease,
  };
}
