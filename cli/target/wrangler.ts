import type { SpawnOptions } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runProgram } from "../../bin/processes.js";
import { CommandError } from "../command";
import { loadWrangler } from "../local/runtime";
import { deployedFile } from "./live-folder";

interface WranglerOptions {
  /** Attaches wrangler to the terminal, for its progress and questions. Its output is then not returned. */
  shown?: boolean;
  env?: Record<string, string>;
}

export class WranglerError extends CommandError {}

/** Runs wrangler, or the program that `CEDI_BUNDLES_WRANGLER` names, and returns what it printed. */
export async function runWrangler(args: string[], { shown, env }: WranglerOptions = {}): Promise<string> {
  const program = wranglerOverride() ?? bundledWrangler();
  const [command, before] = /\.[cm]?js$/.test(program) ? [process.execPath, ["--", program]] : [program, []];
  const options: SpawnOptions = {
    stdio: shown ? "inherit" : ["ignore", "pipe", "pipe"],
    env: {
      ...process.env,
      WRANGLER_SEND_METRICS: "false",
      WRANGLER_SEND_ERROR_REPORTS: "false",
      // The banner asks npm for a newer version.
      WRANGLER_HIDE_BANNER: "true",
      ...env,
    },
  };
  const printed: string[] = [];
  const { ok, output } = await runProgram(command, [...before, ...args], options, (text) =>
    printed.push(text),
  );
  if (ok) return printed.join("");
  throw new WranglerError(`${output.trim()}\n"wrangler ${args.join(" ")}" failed.`.trimStart());
}

/** Runs wrangler against the shop that was deployed from this folder. */
export function runOnLiveShop(args: string[], options?: WranglerOptions): Promise<string> {
  return runWrangler([...args, "--config", deployedFile("wrangler.json")], options);
}

/** Wrangler as a library. `CEDI_BUNDLES_WRANGLER` replaces this too, so that tests never reach Cloudflare. */
export function wranglerLibrary(): Promise<Pick<typeof import("wrangler"), "getPlatformProxy">> {
  const program = wranglerOverride();
  return program ? import(pathToFileURL(program).href) : loadWrangler();
}

function wranglerOverride(): string | undefined {
  const named = process.env.CEDI_BUNDLES_WRANGLER;
  return named ? resolve(named) : undefined;
}

function bundledWrangler(): string {
  return join(dirname(createRequire(import.meta.url).resolve("wrangler/package.json")), "bin/wrangler.js");
}
