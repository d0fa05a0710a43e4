import { expect, test } from "vitest";
import { listAllTopUps, requestTopUp } from "#domain/money/top-ups";
import { listAllOrders } from "#domain/office/order-search";
import { oneGb, openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";
import { listOwnOrders } from "./list-orders";
import { moveOrder } from "./move-orders";
import { placeOrders } from "./place-orders";

const idsOf = (page) => succeeded(page).rows.map(({ id }) => id);

test("a buyer's search covers each column shown, and takes any text as text", async () => {
  const { shop, admin, clock, person, buy, sql } = await openShop();
  await sql(`update packages set offer = '100% "night''s" a_b' where offer = '15GB'`);
  const buyer = await person("Customer", { cedis: 100 });
  await buy(buyer);
  clock.now += dayMs;
  const order = await buy(buyer, { network: "Telecel", offer: `100% "night's" a_b`, receiver: "0200000777" });
  await moveOrder(shop, admin, order.reference, { status: "processing" });
  const find = async (search) => idsOf(await listOwnOrders(shop, buyer, { size: 10, search }));

  const searches = [`#${order.id}`, "telecel", "+233 20 000 0777", "70.50", "05/03/2026", "PROCESSING"];
  for (const search of [...searches, order.reference.toLowerCase(), "%", "_", `"night's"`, "a_b 0777"]) {
    expect(await find(search), search).toEqual([order.id]);
  }
  for (const search of ["x".repeat(300), "x ".repeat(150), "1%B", "' or 1=1 --"]) {
    expect(await find(search), search).toEqual([]);
    expect(idsOf(await listAllOrders(shop, admin, { size: 10, search }))).toEqual([]);
  }
});

test("an admin finds an old order among thousands without reading them", async () => {
  const { shop, admin, clock, person, buy, database } = await openShop();
  const [early, busy] = [await person("Customer", { cedis: 50 }), await person("Agent", { cedis: 30_000 })];
  const old = await buy(early, { network: "Telecel", offer: "5GB", receiver: "0200000777" });
  clock.now += dayMs;
  for (let lot = 0; lot < 3; lot++)
    succeeded(await placeOrders(shop, busy, { lines: Array(2000).fill(oneGb) }));
  async function find(query, list = () => listAllOrders(shop, admin, { size: 50, ...query })) {
    let ids = [];
    const { rowsRead } = await database.measure(async () => {
      ids = idsOf(await list());
    });
    expect(rowsRead, JSON.stringify(query)).toBeLessThan(2000);
    return ids;
  }

  const keys = [old.reference.toLowerCase(), `#${old.id}`, "+233 20 000 0777", early.phone, "Customer2"];
  for (const search of keys) expect(await find({ search, status: "pending" })).toContain(old.id);
  expect(await find({ search: old.reference, status: "completed" })).toEqual([]);
  expect(await find({ network: "Telecel" })).toEqual([old.id]);
  expect(await find({ search: "23.10" })).toEqual([]);
  expect(await find({ search: "23.10", to: "2026-03-04" })).toEqual([old.id]);
  for (const query of [{}, { search: busy.username }, { search: oneGb.receiver }, { search: "1gb" }]) {
    expect(await find(query)).toHaveLength(50);
  }
  const own = { size: 50, status: "pending", network: "Telecel" };
  expect(await find(own, () => listOwnOrders(shop, early, own))).toEqual([old.id]);
});

test("an admin's search pages forwards and back", async () => {
  const { shop, admin, person, buy } = await openShop();
  const buyer = await person("Agent", { cedis: 50 });
  for (let n = 0; n < 5; n++) await buy(buyer);
  const page = (cursor) => listAllOrders(shop, admin, { size: 2, search: buyer.phone, cursor });

  const second = await page(succeeded(await page()).next);

  expect(idsOf(second)).toEqual([3, 2]);
  expect(idsOf(await page(second.value.next))).toEqual([1]);
  expect(idsOf(await page(second.value.previous))).toEqual([5, 4]);
});

test("an admin finds a top-up by its reference, user, amount or day", async () => {
  const { shop, admin, clock, person } = await openShop();
  const [user, other] = [await person(), await person("Agent")];
  const { id, reference } = succeeded(await requestTopUp(shop, user, { amount: 1234.5 }));
  clock.now += dayMs;
  await requestTopUp(shop, other, { amount: 50 });
  const list = (query) => listAllTopUps(shop, admin, { size: 10, ...query });

  for (const search of [reference, user.username, `+233${user.phone.slice(1)}`, "1,234.50"]) {
    expect(idsOf(await list({ search }))).toEqual([id]);
  }
  expect(idsOf(await list({ from: "2026-03-04", to: "2026-03-04" }))).toEqual([id]);
  expect(await list({ from: "2026-02-30" })).toMatchObject({ code: "invalid_input", field: "from" });
});
