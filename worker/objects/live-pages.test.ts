import { expect, test } from "vitest";
import { takeBatch } from "#domain/fulfilment/batches";
import { commit } from "#domain/kernel";
import { closeIncidentWrites, incidentWrites } from "#domain/kernel/incidents";
import { listen } from "#tests/listen";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";

const incident = { kind: "supplier_low_balance", subject: "datamart", detail: "Low" } as const;

test("whatever raises an incident, an admin's page hears of it with the new counts, and a program does not", async () => {
  const { shop, admin, fund } = await openShop({ objects: true });
  const [page, program] = [await listen(admin, "admin"), await listen(admin)];

  await commit(shop.db, incidentWrites(shop, [incident]));

  await page.hearsOf("attentionUpdated");
  expect(page.messages[0].data.work).toMatchObject({ incidents: 1 });
  await fund(admin, 1);
  await program.hears("CurrUserUpdated", { balance: 1 });
  expect(program.messages.map(({ event }) => event)).toEqual(["CurrUserUpdated", "userUpdated"]);
});

test("a write whose reply was lost is told too, and one that changed no row is not", async () => {
  const { shop, database } = await openShop();
  const changed: string[] = [];
  shop.db.onChange = (tables) => changed.push(...tables);

  await commit(shop.db, closeIncidentWrites(shop, [incident.kind], [incident.subject]));
  expect(changed).toEqual([]);

  database.failNext("after", /concerns/);
  await expect(commit(shop.db, incidentWrites(shop, [incident]))).rejects.toThrow();
  expect(changed).toContain("concerns");
});

test("a page hears of other people's orders only in the admin area, and never gets a record", async () => {
  const { admin, person, buy, fund } = await openShop({ objects: true });
  const [buyer, stranger] = [await person("Agent", { cedis: 20 }), await person()];
  const order = await buy(buyer);
  const [office, shopping] = [await listen(admin, "admin"), await listen(admin, "shop")];
  const staff = await listen(await person("Admin", { isOrdersOnly: true }), "admin");
  const nosy = await listen(stranger, "admin");
  nosy.watch(order.reference);

  await buyer.api.post(`/order/cancel/${order.reference}`);
  await buy(buyer);

  await office.hearsOf("ordersUpdated");
  await staff.hearsOf("ordersUpdated");
  expect(staff.topics()).not.toContain("userUpdated");
  expect(JSON.stringify(office.messages)).not.toContain(order.receiver);
  await Promise.all([fund(admin, 1), fund(stranger, 1)]);
  for (const page of [shopping, nosy]) {
    await page.hearsOf("CurrUserUpdated");
    expect(page.messages).toEqual([
      { event: "changed", data: { topics: ["CurrUserUpdated"], isStream: false } },
    ]);
  }
});

test("a page about one order hears of that order alone", async () => {
  const { admin, person, buy } = await openShop({ objects: true });
  const buyer = await person("Agent", { cedis: 20 });
  const { reference } = await buy(buyer);
  const page = await listen(buyer, "shop");
  page.watch(reference);

  await buy(buyer);
  await page.hearsOf("ordersUpdated");
  expect(page.topics()).not.toContain("subjectUpdated");

  await admin.api.put(`/order/update-status/${reference}`, { status: "processing" });
  await page.hearsOf("subjectUpdated");
});

test("a batch's page hears of an order that is forced out of it, and not of new orders", async () => {
  const { shop, admin, person, buy } = await openShop({ objects: true });
  const buyer = await person("Agent", { cedis: 20 });
  const { reference } = await buy(buyer);
  const taker = await listen(admin, "admin");
  succeeded(await takeBatch(shop, admin, { network: "MTN" }));
  await taker.hearsOf("batchesUpdated");
  const page = await listen(admin, "admin");

  await buy(buyer);
  await page.hearsOf("ordersUpdated");
  expect(page.topics()).not.toContain("batchesUpdated");

  await admin.api.put(`/order/update-status/${reference}`, { status: "completed", force: true });
  await page.hearsOf("batchesUpdated");
});
