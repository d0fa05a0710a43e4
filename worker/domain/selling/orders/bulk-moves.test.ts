import { expect, test } from "vitest";
import { oneGb, openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { moveOrders } from "./move-orders";
import { placeOrders } from "./place-orders";

const d1CallLimit = 1000;

test("rejecting 200 orders of 40 buyers refunds each open one once and names the rest", async () => {
  const { shop, admin, person, database, sql, expectBalancedBooks } = await openShop();
  const buyers = 40;
  const references: string[] = [];
  for (let count = 0; count < buyers; count++) {
    const buyer = await person("Customer", { cedis: 25 });
    const { orders } = succeeded(await placeOrders(shop, buyer, { lines: Array(5).fill(oneGb) }));
    references.push(...orders.map(({ reference }) => reference));
  }
  const completed = references.filter((_, place) => place % 10 === 0);
  const rejected = references.filter((_, place) => place % 50 === 1);
  await moveOrders(shop, admin, completed, { status: "processing" });
  await moveOrders(shop, admin, completed, { status: "completed" });
  await moveOrders(shop, admin, rejected, { status: "rejected" });
  const reject = async () =>
    succeeded(await moveOrders(shop, admin, references, { status: "rejected", idempotencyKey: "form" }));
  const outcomes: Awaited<ReturnType<typeof reject>>[] = [];

  const { calls } = await database.measure(async () => outcomes.push(await reject()));
  outcomes.push(await reject());

  for (const { moved, skipped } of outcomes) {
    expect(moved).toHaveLength(176);
    expect(skipped.map(({ reference }) => reference).sort()).toEqual([...completed, ...rejected].sort());
  }
  // Calls grow with the buyers, so this leaves room for 200 orders that each have a buyer of their own.
  expect(calls).toBeLessThan((d1CallLimit * buyers) / 200);
  expect(await sql("select sum(balance_pesewas) as total from users")).toEqual([{ total: 180 * 500 }]);
  await expectBalancedBooks();
}, 120_000);

test("a bulk Process that is sent twice gives the first answer, and its key serves nothing else", async () => {
  const { shop, admin, person, buy, expectBalancedBooks } = await openShop();
  const buyer = await person("Customer", { cedis: 10 });
  const references = [(await buy(buyer)).reference, (await buy(buyer)).reference, "K7NONE"];
  const move = (status: "processing" | "completed") =>
    moveOrders(shop, admin, references, { status, idempotencyKey: "form" });

  const [first, second] = await Promise.all([move("processing"), move("processing")]);

  expect(succeeded(first)).toMatchObject({ moved: { length: 2 }, skipped: [{ reference: "K7NONE" }] });
  expect(second).toEqual(first);
  expect(await move("completed")).toMatchObject({ code: "key_reused" });
  await expectBalancedBooks();
});
