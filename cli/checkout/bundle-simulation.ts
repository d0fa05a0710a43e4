import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A change to the migrations or a source file, made only in the bundle. Tests remove safeguards with it. */
export interface Patch {
  file: "migrations" | `worker/${string}.ts`;
  from: RegExp;
  to: string;
}

/** Bundles the simulation with the shop's code into `dist/<name>.js`, and returns that path. */
export async function bundleSimulation(root: string, name: string, patch?: Patch): Promise<string> {
  function patched(file: string, text: string): string {
    if (patch?.file !== file) return text;
    const changed = text.replace(patch.from, patch.to);
    if (changed === text) throw new Error(`${patch.from} matches nothing in ${file}.`);
    return changed;
  }
  const textOf = (...path: string[]): string => readFileSync(join(root, ...path), "utf8");
  const files = readdirSync(join(root, "migrations")).filter((file) => file.endsWith(".sql"));
  const migrations = files.sort().map((file) => textOf("migrations", file));
  const outfile = join(root, "dist", `${name}.js`);
  // An installed package has no esbuild, and must still load this file.
  const { build } = await import("esbuild");
  await build({
    absWorkingDir: root,
    entryPoints: ["tests/simulation/run.ts"],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    external: ["sql.js", "grammy"],
    // Some packages are CommonJS, and require Node's own modules.
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
    define: { MIGRATIONS: JSON.stringify(patched("migrations", migrations.join("\n"))) },
    plugins: [
      {
        name: "patch",
        setup: ({ onLoad }) =>
          onLoad({ filter: /\.ts$/ }, ({ path }) =>
            patch && path === join(root, patch.file)
              ? { contents: patched(patch.file, textOf(patch.file)), loader: "ts" }
              : undefined,
          ),
      },
    ],
  });
  return outfile;
}
