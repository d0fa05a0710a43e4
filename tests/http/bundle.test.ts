import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUILD_DIR, packageRoot } from "../../cli/package-root";
import { DEMO_ACCOUNTS, DEMO_PASSWORD, DEMO_STAFF } from "../../sandbox/demo/accounts";
import { sandboxValues } from "../../sandbox/settings";

/** The Worker is not minified, so the names of functions that came with it would show. */
const localOnly = [
  ...["createSandbox", "FaultSwitch", "localWallets", "seededDice", "stockShop", DEMO_PASSWORD],
  ...[...DEMO_ACCOUNTS, DEMO_STAFF].map(({ username }) => username),
  ...["paystack", "email", "telegram", "momo"].map((name) => sandboxValues(name).key),
];
const testOnly = ["cloudflare:test", "watchDatabase", "test-password"];

test("what is deployed holds no sandbox, demo account or test hook", () => {
  const config = readFileSync(join(packageRoot, "wrangler.toml"), "utf8");
  expect(config.match(/build\/[^"]+/g)).toEqual(["build/server/index.js", "build/client"]);
  const deployed = [join(BUILD_DIR, "server"), join(BUILD_DIR, "client")];
  expect(foundIn(deployed, [...localOnly, ...testOnly, "placeOrders"])).toEqual(["placeOrders"]);
});

test("the same search finds each of them where it belongs", () => {
  expect(foundIn([join(BUILD_DIR, "sandbox"), join(BUILD_DIR, "demo")], localOnly)).toEqual(localOnly);
  expect(foundIn([join(packageRoot, "tests/support")], testOnly)).toEqual(testOnly);
});

test("links are found on the server, so browsers get no table of domains", () => {
  const domainTable = ["aaa1rp3bb0ott3vie4c1le2"];
  expect(foundIn([join(BUILD_DIR, "server")], domainTable)).toEqual(domainTable);
  expect(foundIn([join(BUILD_DIR, "client")], domainTable)).toEqual([]);
});

function foundIn(folders: string[], marks: string[]): string[] {
  const files = folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path));
  return marks.filter((mark) => files.some((bytes) => bytes.includes(mark)));
}
