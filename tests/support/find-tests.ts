import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../cli/package-root";

/** Where a test file runs. All but `browser`, which is Playwright's, are Vitest projects. */
export type Project = "node" | "workers" | "built" | "long" | "browser";

const FOLDERS = ["bot", "cli", "sandbox", "server", "tests", "web", "worker"];

/** Every test file, by where it runs. Paths start at the repository's root. */
export function findTests(): Record<Project, string[]> {
  const found: Record<Project, string[]> = { node: [], workers: [], built: [], long: [], browser: [] };
  for (const folder of FOLDERS) {
    for (const name of readdirSync(join(packageRoot, folder), { recursive: true, encoding: "utf8" })) {
      const file = `${folder}/${name.replaceAll("\\", "/")}`;
      if (/\.(test|spec)\.tsx?$/.test(file)) found[projectOf(file)].push(file);
    }
  }
  return found;
}

/** Whether a test file may call the real Worker, its objects or its bindings, which see only the local D1. */
export function usesRuntime(file: string): boolean {
  return readFileSync(join(packageRoot, file), "utf8").includes('"cloudflare:');
}

function projectOf(file: string): Project {
  if (file.startsWith("tests/browser/")) return "browser";
  if (file.startsWith("tests/long/")) return "long";
  if (/^tests\/(http|cli)\//.test(file)) return "built";
  // The helpers that open a shop, such as `#tests/open-shop`, all need D1.
  return /"(cloudflare:|#tests\/open-)/.test(readFileSync(join(packageRoot, file), "utf8"))
    ? "workers"
    : "node";
}
