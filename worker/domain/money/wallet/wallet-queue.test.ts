import { expect, onTestFinished, test, vi } from "vitest";
import { placeOrders } from "#domain/selling/orders";
import { oneGb, openShop } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { localWallets } from "./wallet-queue";

test("of 50 simultaneous purchases from a wallet funded for 10, exactly 10 succeed", async () => {
  const { shop, person, balanceOf, sql, expectBalancedBooks } = await openShop({ objects: true });
  const buyer = await person("Customer", { cedis: 50 });

  const results = await atOnce(50, () => placeOrders(shop, buyer, { lines: [oneGb] }));

  expect(tally(results)).toEqual({ ok: 10, insufficient_balance: 40 });
  expect(await balanceOf(buyer)).toBe(0);
  expect(await sql("select id from orders")).toHaveLength(10);
  await expectBalancedBooks();
});

test.each([2, 50])("with %i instances of one wallet, the constraints keep the books exact", async (count) => {
  const { shop, person, balanceOf, expectBalancedBooks } = await openShop();
  const buyer = await person("Customer", { cedis: 50 });
  const instances = Array.from({ length: count }, () => ({ ...shop, wallets: localWallets(() => shop) }));

  const results = await atOnce(50, (n) => placeOrders(instances[n % count], buyer, { lines: [oneGb] }));

  expect(tally(results)).toEqual({ ok: 10, insufficient_balance: 40 });
  expect(await balanceOf(buyer)).toBe(0);
  await expectBalancedBooks();
});

test("one key sent to two instances of a wallet buys once", async () => {
  const { shop, person, balanceOf, expectBalancedBooks } = await openShop();
  const buyer = await person("Customer", { cedis: 50 });
  const instances = [shop, { ...shop, wallets: localWallets(() => shop) }];

  const results = await atOnce(10, (n) =>
    placeOrders(instances[n % 2], buyer, { lines: [oneGb], idempotencyKey: "tap" }),
  );

  expect(new Set(results.map((result) => succeeded(result).orders[0].reference)).size).toBe(1);
  expect(await balanceOf(buyer)).toBe(4500);
  await expectBalancedBooks();
});

test("commands that queued together share one read and one write", async () => {
  const { shop, person, database } = await openShop();
  const buyer = await person("Customer", { cedis: 100 });

  const { calls } = await database.measure(() =>
    atOnce(20, () => placeOrders(shop, buyer, { lines: [oneGb] })),
  );

  // The first runs alone, and the other 19 queue behind it.
  expect(calls).toBe(4);
});

test("a bad command fails alone, not with those committed beside it", async () => {
  const { shop, person, balanceOf, sql, expectBalancedBooks } = await openShop();
  const buyer = await person("Customer", { cedis: 100 });
  // Half a pesewa is a price that the ledger will not take.
  await sql("update packages set price_customer_pesewas = 10.5 where offer = '2GB'");
  const offers = ["1GB", "1GB", "2GB", "1GB", "1GB"];

  const outcomes = await Promise.allSettled(
    offers.map((offer) => placeOrders(shop, buyer, { lines: [{ ...oneGb, offer }] })),
  );

  expect(outcomes.map(({ status, value }) => (status === "fulfilled" ? value.ok : "threw"))).toEqual(
    offers.map((offer) => offer === "1GB" || "threw"),
  );
  expect(await balanceOf(buyer)).toBe(8000);
  await expectBalancedBooks();
});

test.each(["before", "after"])("a write that is lost %s it commits still buys once", async (when) => {
  const { shop, person, database, balanceOf, sql, expectBalancedBooks } = await openShop();
  const buyer = await person("Customer", { cedis: 50 });
  database.failNext(when, /insert into "orders"/);

  const { orders } = succeeded(await placeOrders(shop, buyer, { lines: [oneGb] }));

  expect(await sql("select reference from orders")).toEqual([{ reference: orders[0].reference }]);
  expect(await balanceOf(buyer)).toBe(4500);
  await expectBalancedBooks();
});

/** Five purchases at once. The first runs alone, and the write of the four behind it fails. */
async function failGroupWrite(when: "before" | "after", message?: string) {
  const opened = await openShop();
  const { shop, person, database } = opened;
  const buyer = await person("Customer", { cedis: 100 });
  database.failNext(when, /insert into "orders"/, { message, skip: 1 });
  let outcomes: string[];
  const { calls } = await database.measure(async () => {
    const purchases = Array.from({ length: 5 }, () => placeOrders(shop, buyer, { lines: [oneGb] }));
    outcomes = (await Promise.allSettled(purchases)).map(({ status }) => status);
  });
  await opened.expectBalancedBooks();
  return { outcomes, calls, balance: await opened.balanceOf(buyer) };
}

test.each(["before", "after"])(
  "a group's write that is lost %s it commits is retried as one",
  async (when) => {
    expect(await failGroupWrite(when)).toEqual({
      outcomes: Array(5).fill("fulfilled"),
      calls: 6,
      balance: 7500,
    });
  },
);

test.each([
  ["before", "D1 DB's isolate exceeded its memory limit and was reset."],
  ["before", "D1 DB exceeded its CPU time limit and was reset."],
  ["after", "D1 DB storage operation exceeded timeout which caused object to be reset."],
])(
  "a group that is too large for D1 %s it commits is split, and buys each once: %s",
  async (when, message) => {
    expect(await failGroupWrite(when, `D1_ERROR: ${message}`)).toMatchObject({
      outcomes: Array(5).fill("fulfilled"),
      balance: 7500,
    });
  },
);

test("a group that meets an overloaded database is logged, and adds no load", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => undefined);
  onTestFinished(() => logged.mockRestore());

  expect(await failGroupWrite("before", "D1_ERROR: D1 DB is overloaded. Too many requests queued.")).toEqual({
    outcomes: ["fulfilled", ...Array(4).fill("rejected")],
    calls: 4,
    balance: 9500,
  });
  expect(logged.mock.calls.map(([line]) => JSON.parse(line))).toMatchObject([
    { event: "A wallet's group commit failed", commands: 4 },
  ]);
});
