// The import rules cannot see into SQL, so this checks that no feature reaches another's tables through it.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const sources = readdirSync("worker/domain", { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => path.endsWith(".ts") && !path.endsWith(".test.ts"))
  .map((path) => ({
    path,
    feature: path.split("/").slice(0, 2).join("/"),
    code: readFileSync(`worker/domain/${path}`, "utf8").replace(/\/\*.*?\*\/|\/\/ [^\n]*/gs, ""),
  }));

const tables = sources.flatMap(({ feature, code }) =>
  [...code.matchAll(/const (\w+) = sqliteTable\(\s*"(\w+)"/g)].map(([, variable, name]) => ({
    feature,
    variable,
    name,
  })),
);

/** Each file that uses another feature's table in the way that `pattern` describes, with that table. */
function foreignUses(pattern: (table: (typeof tables)[number]) => string): string[] {
  return tables.flatMap((table) => {
    const use = new RegExp(pattern(table));
    const users = sources.filter(({ feature, code }) => feature !== table.feature && use.test(code));
    return users.map(({ path }) => `${path}: ${table.name}`);
  });
}

test("features offer only users, orders and top-ups for others to join", () => {
  const indexes = sources.filter(({ path }) => path.endsWith("/index.ts"));
  expect(indexes.filter(({ code }) => /\* from "[^"]*\/tables"/.test(code))).toEqual([]);
  const offered = indexes
    .flatMap(({ code }) => [...code.matchAll(/\{([^}]*)\} from "[^"]*\/tables"/g)])
    .flatMap(([, names]) => names.match(/\w+/g));
  const names = tables.filter(({ variable }) => offered.includes(variable)).map(({ name }) => name);
  expect(names.sort()).toEqual(["orders", "top_ups", "users"]);
});

test("outside the office, no SQL names another feature's table without importing it", () => {
  const named = foreignUses(({ name }) => `\\b(from|join|into|update)\\s+"?${name}\\b`);
  expect(named.filter((use) => !use.startsWith("office/"))).toEqual([]);
});

test("only a table's own feature writes to it", () => {
  const written = foreignUses(
    ({ variable, name }) =>
      `(\\.(insert|update|delete)|insertRows)\\(\\s*${variable}\\b|\\b(into|update|delete from) (\\$\\{${variable}\\}|${name}\\b)`,
  );
  // A restore and an import of users rewrite many features' rows at once.
  const byRunningShop = written.filter((use) => !/^office\/(recovery|user-import)\//.test(use));
  // The balance is a column of `users`, so that looking up a session gives a page its balance too.
  expect(byRunningShop).toEqual(["money/wallet/ledger.ts: users"]);
});
