import { expect, test } from "vitest";
import { exportOwnOrders } from "#domain/office/exports";
import { oneGb, openShop } from "#tests/open-shop";
import { rowsOf } from "#tests/order-lists";
import { succeeded } from "#tests/results";
import { listOwnOrders, placeOrders } from ".";

test("a name goes from a list's preview to its order, and only its buyer's search finds it", async () => {
  const { shop, person } = await openShop();
  const [agent, other] = [await person("Agent", { cedis: 50 }), await person("Agent")];
  const preview = await agent.api.post(
    "/order/bulk/preview",
    "Ɔdɔm Mensah 0240000011 1GB\n0240000012 1GB paid",
  );
  const { body } = await agent.api.post("/order/bulk", { rows: preview.body.rows });
  expect(body.orders.map(({ customer }) => customer)).toEqual(["Ɔdɔm Mensah", null]);

  const found = async (buyer, search) =>
    succeeded(await listOwnOrders(shop, buyer, { size: 10, search })).rows.map(({ receiver }) => receiver);
  expect(await found(agent, "mensah ɔdɔm")).toEqual(["0240000011"]);
  expect(await found(other, "mensah")).toEqual([]);
});

test.each([
  ["  Auntie \u202e\n Esi ", "Auntie Esi"],
  [`${"a".repeat(59)}💕 and more`, "a".repeat(59)],
  ["---", null],
  [{ id: 7 }, null],
])("the customer %j never stops a purchase", async (customer, kept) => {
  const agent = await (await openShop()).person("Agent", { cedis: 5 });
  expect((await agent.api.post("/order/create", { ...oneGb, customer })).body.customer).toBe(kept);
});

test("a repeat that adds or changes a name is still a repeat", async () => {
  const { shop, person, balanceOf } = await openShop();
  const agent = await person("Agent", { cedis: 10 });
  for (const customer of [undefined, "Kofi", "Ama"])
    succeeded(await placeOrders(shop, agent, { lines: [{ ...oneGb, customer }], idempotencyKey: "once" }));
  expect(await balanceOf(agent)).toBe(550);
});

test("an exported name stays text, and comes back when the file is read as a list", async () => {
  const { shop, person, buy } = await openShop();
  const agent = await person("Agent", { cedis: 10 });
  await buy(agent, { customer: "=SUM(A1)" });
  await buy(agent, { customer: "Tigo Ama" });
  const csv = await new Response(succeeded(await exportOwnOrders(shop, agent, "csv")).body).text();
  expect(csv).toContain("'=SUM(A1)");
  expect((await rowsOf(csv))[0]).toMatchObject({ network: "MTN", customer: "Tigo Ama" });
});
