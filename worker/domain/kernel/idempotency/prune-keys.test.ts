import { expect, test } from "vitest";
import { placeOrders } from "#domain/selling/orders";
import { oneGb, openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";
import { keysKeptDays, pruneKeys } from "./prune-keys";

test("a key answers a repeat for all of its days, and only then is forgotten", async () => {
  const { shop, clock, person, sql, database, expectBalancedBooks } = await openShop();
  const buyer = await person("Agent", { cedis: 20 });
  const buy = async (idempotencyKey: string) =>
    succeeded(await placeOrders(shop, buyer, { lines: [oneGb], idempotencyKey })).orders[0].reference;
  const first = await buy("old");

  clock.now += keysKeptDays * dayMs;
  await buy("new");
  expect((await database.measure(() => pruneKeys(shop))).rowsWritten).toBe(0);
  expect(await buy("old")).toBe(first);

  clock.now += 1;
  await pruneKeys(shop);
  expect(await sql("select key from command_keys")).toEqual([{ key: "new" }]);
  await expectBalancedBooks();
});
