import { expect, test, vi } from "vitest";
import { listen } from "#tests/listen";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";
import { identityKeptDays } from "#values/identity";
import { eraseOldAfaDetails, openAfaDetails } from "./afa";
import { moveOrder } from "./move-orders";

const items = {
  name: "Ama Mensah",
  phone: "0240000055",
  card: "GHA-718293645-7",
  dob: "1990-03-25",
  location: "Tamale",
};
const order = { network: "AFA Registration", offer: "AFA Registration", receiver: items.phone, items };
const secrets = /718293645|1990-03-25/;

test("the card number and birth date are in no log, command, list, live event or column", async () => {
  const logs = (["log", "info", "warn", "error", "debug"] as const).map((level) => vi.spyOn(console, level));
  const { shop, admin, person, sql, expectBalancedBooks } = await openShop({ objects: true });
  const buyer = await person("Customer", { cedis: 15 });
  const commands = vi.spyOn(shop.wallets, "run");
  const sockets = [await listen(buyer), await listen(admin)];

  const { body: placed } = await buyer.api.post("/order/create", order);
  const refused = await buyer.api.post("/order/create", order);
  const revealed = await admin.api.post(`/order/afa-details/${placed._id}`);
  await admin.api.put(`/order/update-status/${placed._id}`, { status: "rejected" });
  for (const socket of sockets) await socket.hears("ordersUpdated", { status: "rejected" });

  expect(revealed.body).toEqual(items);
  expect(placed.maskedCard).toBe("GHA-•••••••45-7");
  const tables = await sql("select name from sqlite_master where type = 'table' and name not glob '_cf*'");
  const seen = JSON.stringify([
    placed,
    refused.body,
    logs.map((log) => log.mock.calls),
    commands.mock.calls,
    sockets.map(({ messages }) => messages),
    (await buyer.api.get("/order/allorders")).body,
    (await admin.api.get("/order/allorders")).body,
    (await admin.api.get(`/order/${placed._id}`)).body,
    await Promise.all(tables.map(({ name }) => sql(`select * from "${name}"`))),
  ]);
  vi.restoreAllMocks();
  expect(seen).toContain(`viewed the AFA details of order ${placed._id}`);
  expect(seen).not.toMatch(secrets);
  expect((await buyer.api.post(`/order/afa-details/${placed._id}`)).status).toBe(403);
  await expectBalancedBooks();
});

test("a retry in another spelling is the same order, and another card under its key is refused", async () => {
  const { person, balanceOf, expectBalancedBooks } = await openShop();
  const buyer = await person("Customer", { cedis: 50 });
  const send = (changed: unknown) =>
    buyer.api.post("/order/create", { ...order, items: changed }, { "Idempotency-Key": "tap" });

  const first = await send(items);
  for (const card of ["gha7182936457", " GHA 718 293 645 7", "GHA\u2013718293645\u20137\u200b"]) {
    const again = await send([{ ...items, card, dob: "25/3/1990", phone: "+233 24 000 0055" }]);
    expect(again).toMatchObject({ status: 200, body: first.body });
  }

  const asNewOrder = { ...order, items: undefined, newOrder: items, reference: "tap" };
  expect((await buyer.api.post("/order/create", asNewOrder)).body).toEqual(first.body);
  expect((await send({ ...items, card: "GHA-718293645-8" })).body.code).toBe("key_reused");
  expect(await balanceOf(buyer)).toBe(3500);
  await expectBalancedBooks();
});

test("wrong details are refused by name, and nothing is charged", async () => {
  const { person, balanceOf } = await openShop();
  const buyer = await person("Customer", { cedis: 15 });
  const cases: [unknown, string][] = [
    [undefined, "one person's"],
    [[items, items], "one person's"],
    [{ ...items, card: 7 }, "each as text"],
    [{ ...items, name: " " }, "Full Name is required"],
    [{ ...items, location: undefined }, "Location is required"],
    [{ ...items, card: "GHA-71829364-7" }, "nine digits"],
    [{ ...items, dob: "31/02/1990" }, "real date"],
    [{ ...items, dob: "25/03/90" }, "real date"],
    [{ ...items, dob: "2026-03-05" }, "future"],
    [{ ...items, phone: "0240000056" }, "being registered"],
  ];

  for (const [wrong, cause] of cases) {
    expect(await buyer.api.post("/order/create", { ...order, items: wrong })).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining(cause) },
    });
  }
  expect(await balanceOf(buyer)).toBe(1500);
});

test("the card and birth date are erased a set time after the order ends, never while it is open", async () => {
  const { shop, admin, person, clock, sql } = await openShop();
  const buyer = await person("Customer", { cedis: 30 });
  const place = async (): Promise<string> => (await buyer.api.post("/order/create", order)).body._id;
  const [ended, open] = [await place(), await place()];
  for (const name of [ended, open]) succeeded(await moveOrder(shop, admin, name, { status: "processing" }));
  clock.now += 5 * dayMs;
  succeeded(await moveOrder(shop, admin, ended, { status: "completed" }));

  clock.now += identityKeptDays * dayMs - 1;
  await eraseOldAfaDetails(shop);
  expect(succeeded(await openAfaDetails(shop, ended)).details).toEqual(items);
  clock.now += 1;
  await eraseOldAfaDetails(shop);

  expect(await sql("select * from afa_registrations where order_reference = ?", ended)).toMatchObject([
    { name: items.name, sealed: null, masked_card: null },
  ]);
  expect(await openAfaDetails(shop, ended)).toMatchObject({ message: expect.stringContaining("erased") });
  expect(succeeded(await openAfaDetails(shop, open)).details).toEqual(items);
});
