import { posix } from "node:path";

/** Each file, with the files that it imports. */
export type Imports = Record<string, string[]>;

/** No test imports these, and any can depend on them. */
const UNDER_EVERY_TEST = /^(migrations\/|vitest\.config\.ts$|package(-lock)?\.json$)/;

/** The tests at the top of `tests/` read the repository's files as text, so any change can affect them. */
const READS_EVERY_FILE = /^tests\/[^/]+$/;

/**
 * The tests that the changed files can affect, nearest first: those that were edited, those in a changed
 * file's own feature, and then the rest by how many imports lie between.
 */
export function rankTests(changed: string[], tests: string[], imports: Imports): string[] {
  const features = new Set(changed.map(featureOf));
  const affectsAll = changed.some((file) => UNDER_EVERY_TEST.test(file));
  return tests
    .map((test) => ({
      test,
      steps: stepsTo(changed, test, imports),
      isOwn: features.has(featureOf(test)) || READS_EVERY_FILE.test(test),
    }))
    .filter(({ steps, isOwn }) => steps < Infinity || isOwn || affectsAll)
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn) || a.steps - b.steps || a.test.localeCompare(b.test))
    .map(({ test }) => test);
}

/** A domain feature with its subfolders, and elsewhere a folder. The stored releases test the migrations. */
function featureOf(file: string): string {
  if (/^(migrations|tests\/releases)\//.test(file)) return "tests/releases";
  return /^worker\/domain\/[^/]+\/[^/]+(?=\/)/.exec(file)?.[0] ?? posix.dirname(file);
}

/** The length of the shortest chain of imports from a test to a changed file. */
function stepsTo(changed: string[], test: string, imports: Imports): number {
  const reached = new Map([[test, 0]]);
  for (const [file, steps] of reached) {
    if (changed.includes(file)) return steps;
    for (const next of imports[file] ?? []) if (!reached.has(next)) reached.set(next, steps + 1);
  }
  return Infinity;
}
