import { expect, test } from "vitest";
import { takeBatch } from "#domain/fulfilment/batches";
import { getMomoOverview, listMomoPayments, requestTopUp } from "#domain/money/top-ups";
import { openGuests } from "#tests/open-guests";
import { openMomo } from "#tests/open-momo";
import { openShop } from "#tests/open-shop";
import { openStore } from "#tests/open-store";
import { succeeded } from "#tests/results";
import { searchShop } from "./search-shop";

/** What was found of each kind, leaving out the empty kinds. */
async function search(shop, admin, text: string) {
  const { isReference, ...kinds } = succeeded(await searchShop(shop, admin, text));
  const names = Object.entries(kinds)
    .filter(([, { rows }]) => rows.length > 0)
    .map(([kind, { rows }]) => [kind, rows.map((row) => row.reference ?? row.slug ?? row.username)]);
  return { ...Object.fromEntries(names), ...(isReference && { isReference }) };
}

const asPasted = (reference: string) =>
  ` #${reference.slice(0, 3)} ${reference.slice(3)}\u200b\n`.toLowerCase();

test("each kind of reference is found, however it was pasted", async () => {
  const { shop, admin, person, buy } = await openShop();
  const buyer = await person("Agent", { cedis: 10 });
  const order = await buy(buyer);
  const batch = succeeded(await takeBatch(shop, admin, { network: "MTN", idempotencyKey: "batch" }));
  const topUp = succeeded(
    await requestTopUp(shop, buyer, { amount: "50", transactionId: "48123456789", idempotencyKey: "top-up" }),
  );
  const cases: [string, object][] = [
    [asPasted(order.reference), { orders: [order.reference] }],
    [`#${order.id}`, { orders: [order.reference] }],
    [asPasted(batch.reference), { batches: [batch.reference] }],
    [asPasted(topUp.reference), { topUps: [topUp.reference] }],
    ["Transaction ID: 4812 3456 789", { topUps: [topUp.reference] }],
  ];
  for (const [text, found] of cases)
    expect(await search(shop, admin, text), text).toEqual({ ...found, isReference: true });
});

test("a transaction id finds its text, which the MoMo page then shows alone", async () => {
  const { shop, admin, forge } = await openMomo();
  await forge(20, 120, "data", "48123456789");
  await forge(30, 150, "data", "48123456790");
  const query = { size: 10, all: false, search: "4812 3456 789" };
  const { momoTexts } = succeeded(await searchShop(shop, admin, query.search));
  const { messages } = succeeded(await getMomoOverview(shop, admin, query));
  const payments = succeeded(await listMomoPayments(shop, admin, query));
  expect(momoTexts.rows).toMatchObject([{ amountPesewas: 2000 }]);
  for (const { rows } of [messages, payments]) expect(rows).toMatchObject([{ id: momoTexts.rows[0].id }]);
});

test("a number in any spelling finds its user, what was sent to it and what it paid for", async () => {
  const { shop, admin, person, buy, guestOrder } = await openGuests();
  const [agent, other] = [await person("Agent", { cedis: 10 }), await person("Agent", { cedis: 10 })];
  const own = await buy(agent);
  const received = await buy(other, { receiver: agent.phone });
  const { order: paid } = await guestOrder({ receiver: "0240000072", payerPhone: agent.phone });
  await buy(other);
  for (const text of [
    agent.phone,
    `+233 ${agent.phone.slice(1, 3)} ${agent.phone.slice(3)}`,
    agent.phone.slice(1),
  ]) {
    expect(await search(shop, admin, text), text).toEqual({
      users: [agent.username],
      orders: [paid, received.reference, own.reference],
      payments: [expect.any(String)],
    });
  }
});

test("a user is found by name or e-mail, and a store by its name, link or agent", async () => {
  const { shop, admin, person } = await openGuests();
  const agent = await person("Agent");
  const { slug, name } = await openStore(shop, agent);
  expect(await search(shop, admin, agent.username.toUpperCase())).toEqual({
    users: [agent.username],
    stores: [slug],
  });
  expect(await search(shop, admin, agent.email.toUpperCase())).toMatchObject({ users: [agent.username] });
  for (const text of [name.toUpperCase(), `https://shop.example/s/${slug}`])
    expect(await search(shop, admin, text), text).toMatchObject({ stores: [slug] });
  for (const text of ["%", "#", "' or 1=1 --", "guest"])
    expect(await search(shop, admin, text), text).toEqual({});
});

test("the five latest are shown, in one round trip, with word that there are more", async () => {
  const { shop, admin, person, buy, database } = await openShop();
  const buyer = await person("Agent", { cedis: 50 });
  const references = [];
  for (let count = 0; count < 7; count++) references.unshift((await buy(buyer)).reference);
  const { orders } = succeeded(await searchShop(shop, admin, buyer.username));
  expect(orders.rows.map(({ reference }) => reference)).toEqual(references.slice(0, 5));
  expect(orders.hasMore).toBe(true);
  expect(await database.measure(() => searchShop(shop, admin, buyer.phone))).toMatchObject({ calls: 1 });
});

test("staff find only what they may open, and buyers nothing", async () => {
  const { shop, admin, person, buy } = await openShop();
  const buyer = await person("Agent", { cedis: 10 });
  const orders = [(await buy(buyer)).reference];
  const topUps = [
    succeeded(await requestTopUp(shop, buyer, { amount: "50", idempotencyKey: "top-up" })).reference,
  ];
  const staff = { ...admin, isOrdersOnly: true };

  expect(await search(shop, admin, buyer.phone)).toEqual({ users: [buyer.username], orders, topUps });
  expect(await search(shop, { ...staff, mayViewPayments: true }, buyer.phone)).toEqual({ orders, topUps });
  expect(await search(shop, staff, buyer.phone)).toEqual({ orders });
  expect(await search(shop, staff, topUps[0])).toEqual({});
  expect(JSON.stringify(await searchShop(shop, staff, buyer.phone))).not.toContain("Pesewas");
  expect(await searchShop(shop, buyer, buyer.phone)).toMatchObject({ ok: false, code: "forbidden" });
  expect(await searchShop(shop, admin, "a".repeat(255))).toMatchObject({
    message: expect.stringContaining("too long"),
  });
});
