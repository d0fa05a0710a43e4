import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { runProgram } from "../../bin/processes.js";
import { CommandError } from "../command";
import { runTool } from "./run-tool";

/** The headless shell comes first, since it is the same engine and opens a page with less work. */
const DEBIAN_PACKAGES = ["chromium-headless-shell", "chromium"];
const NAMES = [...DEBIAN_PACKAGES, "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser named by `CHROMIUM_PATH`, else one on PATH, else the one that Playwright installed. */
export async function findChromium(): Promise<string | undefined> {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !existsSync(chosen)) throw new CommandError(`CHROMIUM_PATH: there is no file ${chosen}.`);
  if (chosen) return chosen;

  const { chromium } = await import("@playwright/test");
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

export async function ensureChromium(): Promise<void> {
  if (await findChromium()) return;

  console.log("Installing Chromium for the browser tests…");
  if (process.getuid?.() === 0) {
    const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } } as const;
    await runProgram("apt-get", ["update", "-qq"], options);
    for (const name of DEBIAN_PACKAGES) {
      await runProgram("apt-get", ["install", "-y", "-qq", "--no-install-recommends", name], options);
      if (await findChromium()) return;
    }
  }
  await runTool("playwright", ["install", "--no-shell", "chromium"], { stdio: "inherit" }).catch(() => {
    throw new CommandError(
      "Chromium could not be installed. Install it (on Debian: sudo apt-get install chromium), " +
        "or set CHROMIUM_PATH to a Chromium or Chrome that you have.",
    );
  });
}
