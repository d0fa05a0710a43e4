import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runProgram } from "./processes.js";

const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Brings a git checkout to where `dist/cli.js` can run. A packed release ships that file.
 * @returns {Promise<void>}
 */
export async function prepareCheckout() {
  // npm is itself in the middle of installing when it runs `prepare`.
  if (process.env.npm_lifecycle_event !== "prepare" && !isInstalled()) await install();
  await bundleCli();
}

/** npm records what it installed in a lock file of its own, written when it has finished. */
function isInstalled() {
  const installed = lockedPackages("node_modules/.package-lock.json");
  return Object.entries(lockedPackages("package-lock.json")).every(
    ([path, { version, optional, devOptional }]) =>
      path === "" || (installed[path] ? installed[path].version === version : optional || devOptional),
  );
}

/**
 * @param {string} file
 * @returns {Record<string, {version: string, optional?: boolean, devOptional?: boolean}>}
 */
function lockedPackages(file) {
  const path = join(root, file);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

async function install() {
  console.log("Installing packages…");
  const command = existsSync(join(root, "node_modules")) ? ["install", "--no-save"] : ["ci"];
  // No package here needs its install script, and our own `prepare` would build too early.
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  const { ok, output } = await runProgram("npm", [...command, ...flags], {
    cwd: root,
    stdio: "inherit",
    shell: process.platform === "win32",
  });
  if (ok) return;
  console.error(`The packages could not be installed. ${output}`);
  process.exit(1);
}

/** Bundling takes about as long as finding out whether it is needed. */
async function bundleCli() {
  const esbuild = await import("esbuild");
  const { outputFiles } = await esbuild
    .build({
      absWorkingDir: root,
      entryPoints: ["cli/main.ts"],
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
      target: "node20",
      write: false,
    })
    .catch(() => process.exit(1)); // esbuild has printed the errors.
  await esbuild.stop();

  // Renamed into place, because another command may be loading the file.
  const draft = join(root, `dist/cli.${process.pid}.tmp`);
  mkdirSync(join(root, "dist"), { recursive: true });
  writeFileSync(draft, outputFiles.map((file) => file.text).join(""));
  renameSync(draft, join(root, "dist/cli.js"));
}
