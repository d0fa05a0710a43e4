import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runTool } from "../../cli/checkout/run-tool";
import { packageRoot } from "../../cli/package-root";
import { currentSurface, RELEASES_DIR } from "./surface";

const readJson = (path: string) => JSON.parse(readFileSync(join(packageRoot, path), "utf8"));
const { version } = readJson("package.json");
const folder = join(RELEASES_DIR, version);

function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

if (existsSync(folder)) {
  stop(`tests/releases/${version} is already stored. Raise the version in package.json first.`);
}

const report = ".cache/release.json";
const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${report}`];
await runTool("vitest", ["run", "--mode=release", ...reporters], { stdio: "inherit" }).catch(() =>
  stop("The story failed, so nothing was written."),
);
const { database, known, openApi } = readJson(report).testResults[0].assertionResults[0].meta;

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "database.sql"), database);
for (const [name, value] of Object.entries({ known, openapi: openApi, surface: currentSurface() })) {
  writeFileSync(join(folder, `${name}.json`), `${JSON.stringify(value, null, 1)}\n`);
}
console.log(`Wrote tests/releases/${version}. Commit it, then tag v${version}.`);
