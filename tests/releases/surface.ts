import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS } from "../../cli/main";
import { packageRoot } from "../../cli/package-root";
import { settingNames } from "../../server/env";

export const RELEASES_DIR: string = join(packageRoot, "tests/releases");

/** What an owner's database, scripts and secrets rely on. A later release may only add to these lists. */
export function currentSurface(): Record<"migrations" | "commands" | "settings", readonly string[]> {
  const migrations = readdirSync(join(packageRoot, "migrations")).filter((name) => name.endsWith(".sql"));
  return {
    migrations: migrations.sort().map((name) => `${name} sha256:${digestOf(name)}`),
    commands: [...COMMANDS]
      .filter(([, { checkoutOnly }]) => !checkoutOnly)
      .flatMap(([name, { flags }]) => [name, ...Object.keys(flags).map((flag) => `${name} --${flag}`)]),
    settings: settingNames,
  };
}

/** Git may check a file out with Windows line ends, which is no edit. */
function digestOf(migration: string): string {
  const text = readFileSync(join(packageRoot, "migrations", migration), "utf8");
  return createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex");
}
