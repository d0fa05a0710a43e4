import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runProgram } from "../../../bin/processes.js";
import { packageRoot } from "../../../cli/package-root";

/** An owner's empty folder, and a Cloudflare account that is only the stand-in for wrangler. */
export function ownerIn(dir: string) {
  const home = join(dir, "home");
  const accountDir = join(dir, "cloudflare");
  for (const folder of [home, accountDir]) mkdirSync(folder, { recursive: true });
  const env = {
    ...process.env,
    CEDI_BUNDLES_WRANGLER: join(packageRoot, "tests/cli/support/wrangler-stand-in.js"),
    STAND_IN_ACCOUNT: accountDir,
  };
  const text = (name: string): string =>
    existsSync(join(accountDir, name)) ? readFileSync(join(accountDir, name), "utf8") : "";
  const account = () => JSON.parse(text("account.json") || "{}");
  return {
    home,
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
    run: (...args: string[]) =>
      runProgram(process.execPath, ["--", join(packageRoot, "bin/cedi-bundles.js"), ...args], {
        cwd: home,
        env,
      }),
  };
}
