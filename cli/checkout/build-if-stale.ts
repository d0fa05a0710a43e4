import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD_DIR, packageRoot } from "../package-root";
import { runTool } from "./run-tool";

const SOURCES = [
  ...["server", "web", "bot", "worker", "public", "sandbox", "migrations", "cli/checkout"],
  ...["package.json", "package-lock.json", "tsconfig.json", "vite.config.ts", "wrangler.toml"],
];

/** Holds the digest of the built sources. It is written last, so that an interrupted build counts as stale. */
const STAMP = join(BUILD_DIR, "sources.sha256");

export async function buildIfStale(): Promise<void> {
  const digest = sourceDigest();
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === digest) return;

  console.log("Building…");
  // A shell's own NODE_ENV would otherwise put React's development build in the pages.
  await runTool("remix", ["vite:build"], { env: { ...process.env, NODE_ENV: "production" } });
  await runTool("esbuild", [
    "demo/index=sandbox/demo/worker.ts",
    "sandbox/index=sandbox/worker.ts",
    "--bundle",
    "--format=esm",
    "--conditions=workerd,worker",
    "--external:cloudflare:*",
    "--external:node:*",
    "--outdir=build",
  ]);
  writeFileSync(STAMP, digest);
}

/** Hashes the sources' content, because a git checkout resets modification times. */
export function sourceDigest(): string {
  const hash = createHash("sha256");
  for (const file of SOURCES.flatMap(sourceFiles)) {
    hash.update(`${file}\0`).update(readFileSync(join(packageRoot, file)));
  }
  return hash.digest("hex");
}

function sourceFiles(path: string): string[] {
  const found = statSync(join(packageRoot, path), { throwIfNoEntry: false });
  if (!found) return [];
  if (!found.isDirectory()) return [path];
  return readdirSync(join(packageRoot, path))
    .filter((name) => !/\.test\.tsx?$|\.sw.$|~$/.test(name))
    .sort()
    .flatMap((name) => sourceFiles(`${path}/${name}`));
}
