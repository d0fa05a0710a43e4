import { expect, test } from "vitest";
import { oneGb, openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { listChanges } from "./list-changes";
import { placeOrders } from "./place-orders";

test("following the cursor misses no change, though all share one instant and some land between pages", async () => {
  const { admin, person, buy, expectBalancedBooks } = await openShop();
  const [agent, stranger] = [await person("Agent", { cedis: 50 }), await person("Agent", { cedis: 50 })];
  const [a, , b, c] = [await buy(agent), await buy(stranger), await buy(agent), await buy(agent)];
  let cursor = "";
  async function next() {
    const { body } = await agent.api.get(`/order/changes?limit=2&cursor=${cursor}`);
    cursor = body.cursor;
    return [body.orders.map(({ id, status }) => `${id} ${status}`), body.hasMore];
  }
  const move = ({ id }, status) =>
    admin.api.put(`/order/update-status/${id}`, { status, reason: "No stock" });

  expect(await next()).toEqual([[`${a.id} pending`, `${b.id} pending`], true]);
  await move(b, "processing");
  await move(a, "rejected");
  await move(b, "completed");
  expect(await next()).toEqual([[`${c.id} pending`, `${a.id} rejected`], true]);
  expect(await next()).toEqual([[`${b.id} completed`], false]);
  expect(await next()).toEqual([[], false]);
  await move(c, "processing");
  expect(await next()).toEqual([[`${c.id} processing`], false]);
  expect((await admin.api.get("/order/changes")).body.orders).toEqual([]);
  expect((await agent.api.get("/order/changes?cursor=yesterday")).body).toMatchObject({ field: "cursor" });
  await expectBalancedBooks();
});

test("a page of changes reads neither the rest of the buyer's orders nor anyone else's", async () => {
  const { shop, person, database } = await openShop();
  const [stranger, agent] = [await person("Agent", { cedis: 2000 }), await person("Agent", { cedis: 2000 })];
  for (const buyer of [stranger, agent])
    succeeded(await placeOrders(shop, buyer, { lines: Array(300).fill(oneGb) }));

  const usage = await database.measure(() => listChanges(shop, agent, { size: 5 }));

  expect(usage.calls).toBe(1);
  expect(usage.rowsRead).toBeLessThan(100);
});
