import { execFileSync } from "node:child_process";
import { CommandError } from "../../cli/command";
import { packageRoot } from "../../cli/package-root";
import { findTests } from "./find-tests";
import { type Imports, rankTests } from "./rank-tests";

/** About what two cores run in half a minute, when the slowest files are among them. */
const MAX_FILES = 16;

export interface CheckPlan {
  /** For Vitest. */
  files: string[];
  /** For Playwright. */
  specs: string[];
  /** What these are, and what they leave out. */
  summary: string;
}

/**
 * Chooses the tests for `npm run check`. Every test that opens a shop imports the whole domain, so most
 * changes can affect most tests, and only the nearest are run. A test that needs the built shop is run
 * only when its own file has changed.
 */
export async function planCheck(): Promise<CheckPlan> {
  const changed = uncommittedFiles();
  const { node, workers, built, browser } = findTests();
  const quick = [...node, ...workers];
  const affected = rankTests(changed, quick, await readImports(quick));

  const isEdited = (file: string): boolean => changed.includes(file);
  const nearest = affected.filter((file, place) => place < MAX_FILES || isEdited(file));
  const [editedBuilt, specs] = [built.filter(isEdited), browser.filter(isEdited)];
  const summary = [
    `Ran the nearest ${nearest.length} of the ${affected.length} Node and Workers test files that the change can affect.`,
    ...[...editedBuilt, ...specs].map((file) => `Ran ${file}, which was edited.`),
    `Left to npm test: the other ${affected.length - nearest.length}, and every unedited HTTP, command and browser test.`,
  ].join("\n");
  return { files: [...nearest, ...editedBuilt], specs, summary };
}

/** Staged or not, with new and deleted files. */
function uncommittedFiles(): string[] {
  const args = ["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames"];
  const entries = execFileSync("git", args, { cwd: packageRoot, encoding: "utf8" }).split("\0");
  return entries.filter(Boolean).map((entry) => entry.slice("XY ".length));
}

/** Imports of types are left out, since they change nothing that runs. */
async function readImports(entryPoints: string[]): Promise<Imports> {
  // An installed package has no esbuild, and must still load this file.
  const { build } = await import("esbuild");
  const { metafile } = await build({
    absWorkingDir: packageRoot,
    entryPoints,
    outdir: "unwritten",
    write: false,
    metafile: true,
    bundle: true,
    splitting: true,
    format: "esm",
    logLevel: "error",
    // Packages, and files that Vite reads as text.
    plugins: [
      {
        name: "skip",
        setup: ({ onResolve }) =>
          onResolve({ filter: /^[^.#]|\?/ }, ({ kind }) =>
            kind === "entry-point" ? null : { external: true },
          ),
      },
    ],
  }).catch(() => {
    throw new CommandError("The tests could not be chosen, because of the errors above.");
  });
  return Object.fromEntries(
    Object.entries(metafile.inputs).map(([file, { imports }]) => [file, imports.map(({ path }) => path)]),
  );
}
