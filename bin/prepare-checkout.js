import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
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
  if (!isBundled()) await bundleCli();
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

/** The bundle's last line says which files it was made from, and when each was last changed. */
function isBundled() {
  try {
    const bundle = readFileSync(join(root, "dist/cli.js"), "utf8");
    const made = JSON.parse(bundle.slice(bundle.lastIndexOf("\n//") + 3));
    return Object.entries(made).every(([file, at]) => changedAt(file) === at);
  } catch {
    return false;
  }
}

/** @param {string} file */
function changedAt(file) {
  return statSync(join(root, file)).mtimeMs;
}

/** An installed package has only its `dependencies`, so the domain and its libraries go inside. */
async function bundleCli() {
  const esbuild = await import("esbuild");
  const { outputFiles, metafile } = await esbuild
    .build({
      absWorkingDir: root,
      entryPoints: ["cli/main.ts"],
      bundle: true,
      // The last two are loaded on demand, by commands that only a checkout has.
      external: ["wrangler", "miniflare", "esbuild", "@playwright/test"],
      // The build that the Worker uses, which calls the `fetch` that it is given.
      alias: { grammy: "grammy/web" },
      // Bundled CommonJS libraries require Node's own modules.
      banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
      metafile: true,
      platform: "node",
      format: "esm",
      target: "node20",
      write: false,
    })
    .catch(() => process.exit(1)); // esbuild has printed the errors.
  await esbuild.stop();

  const sources = Object.keys(metafile.inputs).filter((file) => !file.includes("node_modules/"));
  const watched = [...sources, "bin/prepare-checkout.js", "package-lock.json"].filter((file) =>
    existsSync(join(root, file)),
  );
  const made = JSON.stringify(Object.fromEntries(watched.map((file) => [file, changedAt(file)])));

  // Renamed into place, because another command may be loading the file.
  const draft = join(root, `dist/cli.${process.pid}.tmp`);
  mkdirSync(join(root, "dist"), { recursive: true });
  writeFileSync(draft, `${outputFiles.map((file) => file.text).join("")}\n//${made}`);
  renameSync(draft, join(root, "dist/cli.js"));
}
