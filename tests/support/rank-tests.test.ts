import { expect, test } from "vitest";
import { rankTests } from "./rank-tests";

const wallet = "worker/domain/money/wallet";
const [own, nested] = [`${wallet}/statement.test.ts`, `${wallet}/queue/queue.test.ts`];
const [caller, distant] = ["worker/domain/selling/orders/place.test.ts", "bot/buy.test.ts"];
const [pure, release] = ["worker/values/phone.test.ts", "tests/releases/database.test.ts"];
const tests = [distant, pure, caller, release, nested, own];
const imports = {
  [own]: ["tests/support/shop.ts"],
  [nested]: ["tests/support/shop.ts"],
  [caller]: ["tests/support/shop.ts", `${wallet}/index.ts`],
  [distant]: ["tests/support/shop.ts"],
  [pure]: ["worker/values/phone.ts"],
  "tests/support/shop.ts": ["worker/domain/registry.ts"],
  "worker/domain/registry.ts": [`${wallet}/index.ts`],
  [`${wallet}/index.ts`]: [`${wallet}/adjust.ts`],
  [`${wallet}/adjust.ts`]: [`${wallet}/index.ts`],
};
const rank = (...changed) => rankTests(changed, tests, imports);

test("a feature's own tests come first, then those that import it, then those that only open a shop", () => {
  expect(rank(`${wallet}/adjust.ts`)).toEqual([nested, own, caller, distant]);
});

test("an edited test comes before its neighbours", () => {
  expect(rank(own)).toEqual([own, nested]);
});

test("a change that no test reaches picks none", () => {
  expect(rank("web/routes/home.tsx", "README.md")).toEqual([]);
  expect(rank()).toEqual([]);
});

test("a test that reads the repository's files is picked for any change", () => {
  expect(rankTests(["docs/api.md"], [...tests, "tests/manual.test.ts"], imports)).toEqual([
    "tests/manual.test.ts",
  ]);
});

test("a migration can affect every test, and the stored releases first", () => {
  const ranked = rank("migrations/0004_stores.sql");
  expect(ranked[0]).toBe(release);
  expect(ranked).toHaveLength(tests.length);
});
