import { resolve } from "node:path";
import { withSandbox } from "../../sandbox/settings";
import { settingsProblem, unknownSettingNames } from "../check-settings";
import { CommandError, type Flags, UsageError } from "../command";
import { readEnvFile, type Settings } from "./env-file";
import { freePort, HOST } from "./free-port";
import type { ShopOptions } from "./start-shop";

/** Validates the flags up front, so that a mistake shows before the build and not after it. */
export async function readShopFlags({
  port = "8787",
  data,
  empty,
  "env-file": envFile,
}: Flags): Promise<ShopOptions> {
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new UsageError(`--port must be a number from 0 to 65535, not "${port}".`);
  }
  return {
    settings: envFile ? checkedSettings(resolveTypedPath(envFile)) : {},
    // A folder of its own, so that the rehearsal and the demo can both be kept.
    dataDir: data ? resolveTypedPath(data) : resolve(empty ? ".data/empty" : ".data"),
    port: await freePort(Number(port)),
    demo: empty ? "none" : "history",
  };
}

function checkedSettings(file: string): Settings {
  const settings = readEnvFile(file);
  const problem = settingsProblem(withSandbox(`http://${HOST}`, settings));
  if (problem) throw new CommandError(problem);
  for (const name of unknownSettingNames(settings))
    console.warn(`${name} is not a setting of the shop, and is ignored.`);
  return settings;
}

/** Resolves a path against the folder where the command was typed, since npm runs scripts in the package's. */
function resolveTypedPath(path: string): string {
  const { npm_lifecycle_event: script, INIT_CWD: typedIn = "" } = process.env;
  return resolve(script === "start" || script === "dev" ? typedIn : "", path);
}
