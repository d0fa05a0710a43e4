import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { openDelivery } from "#tests/open-delivery";
import { openShopWithServices } from "#tests/open-services";
import { succeeded } from "#tests/results";
import { bundle } from "#tests/supply-request";
import { dayMs, minuteMs } from "#values/dates";
import { DELIVERY_MS, UNLISTED_NUMBER } from "./order-book";

const telecel = { network: "Telecel", offer: "5GB", sizeMb: 5000, receiver: "0200000001" } as const;

async function openDataMart() {
  const { shop, sandbox, clock } = await openShopWithServices();
  const adapter = supplierOf(shop, "datamart");
  return {
    adapter,
    clock,
    book: sandbox.datamart,
    buy: async (more = {}) => (await adapter.buy({ ...bundle, ...more })).outcome,
    lookUp: async (supplierReference = null) =>
      (await adapter.lookUp({ ...bundle, supplierReference, createdAt: 0 })).outcome,
    async wait(ms: number) {
      clock.now += ms;
      await sandbox.tick();
    },
  };
}

test("it sells a fixed list, and any other size ends in a server error", async () => {
  const { adapter, book, buy } = await openDataMart();
  const listed = (await adapter.packages()).map(({ network, sizeMb }) => `${network} ${sizeMb}`);
  expect(listed).toEqual(expect.arrayContaining(["MTN 1000", "Telecel 5000", "AirtelTigo 15000"]));
  expect(
    listed.filter((one) => /^(MTN (500|7000|9000|12000)|Telecel [1-4]000|AirtelTigo 20000)$/.test(one)),
  ).toEqual([]);
  expect(await adapter.buy({ ...bundle, sizeMb: 7000 })).toMatchObject({
    outcome: "unknown",
    reply: expect.stringContaining("HTTP 500"),
  });
  book.prices.set("MTN", "7GB", 2750);
  expect(await buy({ reference: "B-1", sizeMb: 7000 })).toBe("accepted");
  book.failsPackageList = true;
  expect(await adapter.packages()).toBeNull();
});

test("an order that it calls completed at once can still fail", async () => {
  const { book, buy, lookUp, wait } = await openDataMart();
  Object.assign(book, { completesAtOnce: true, failsDeliveries: true });
  expect(await buy()).toBe("delivered");
  await wait(DELIVERY_MS);
  expect([await lookUp(), book.balancePesewas]).toEqual(["failed", 1_000_000]);
});

test.each([
  ["upstreamTimesOut", 1],
  ["upstreamFails", 0],
])("with %s it keeps no record and charges nothing, and %i bundle went", async (oddity, went) => {
  const { book, buy, lookUp } = await openDataMart();
  book[oddity] = true;
  expect([await buy(), await lookUp()]).toEqual(["unknown_upstream", "not_found"]);
  expect([book.bought.length, book.balancePesewas]).toEqual([went, 1_000_000]);
  // Only the idempotency key stands between a repeat and a second bundle.
  book[oddity] = false;
  expect([await buy(), book.bought.length]).toEqual(["unknown_upstream", went]);
});

test("a Telecel order is found only by the reference that DataMart gave it, and a repeat is bought", async () => {
  const { adapter, book, buy, lookUp } = await openDataMart();
  const { supplierReference } = await adapter.buy({ ...bundle, ...telecel });
  expect([await lookUp(), await lookUp(supplierReference)]).toEqual(["not_found", "accepted"]);
  expect([await buy(telecel), book.bought.length]).toEqual(["accepted", 2]);
  expect(adapter.refusesRepeatsOn).not.toContain("Telecel");
});

test("a Telecel order's webhook finds it by that reference, unless two orders share it", async () => {
  const t = await openDelivery();
  succeeded(await setRoute(t.shop, t.admin, "Telecel", ["datamart"]));
  const orders = [];
  for (const receiver of ["0200000001", "0200000002", "0200000003"]) {
    orders.push(await t.buy(t.buyer, { network: "Telecel", offer: "5GB", receiver }));
    await t.runJobs();
  }
  const [first, second, third] = t.supplier.bought;
  await t.sql(
    `update attempts set supplier_reference = '${second.recordedAs}' where supplier_reference = '${third.recordedAs}'`,
  );
  await t.pass(DELIVERY_MS);

  expect(await Promise.all(orders.map(t.current))).toMatchObject([
    { status: "completed", supplierReference: first.recordedAs },
    { status: "processing" },
    { status: "processing" },
  ]);
});

test("a Telecel order whose reply was lost is never sent again", async () => {
  const t = await openDelivery();
  succeeded(await setRoute(t.shop, t.admin, "Telecel", ["datamart"]));
  t.supplier.faults.set("drop", 1);
  const order = await t.buy(t.buyer, { network: "Telecel", offer: "5GB", receiver: telecel.receiver });
  await t.runJobs();
  await t.pass(10 * minuteMs, 10);

  expect(await t.states(order)).toEqual(["unknown"]);
  expect(t.calls.filter(({ url }) => url.endsWith("/purchase"))).toHaveLength(1);
});

test("it can refuse the same bundle for five minutes, and say that a repeat is in progress", async () => {
  const { book, buy, wait } = await openDataMart();
  Object.assign(book, { refusesSameBundle: true, saysInProgress: true });
  expect([await buy(), await buy(), await buy({ reference: "B-1" })]).toEqual([
    "accepted",
    "unknown",
    "number_busy",
  ]);
  await wait(5 * minuteMs);
  expect(await buy({ reference: "B-2" })).toBe("accepted");
});

test("an order for a number that is not listed waits until it is", async () => {
  const { book, buy, lookUp, wait } = await openDataMart();
  book.completesAtOnce = true;
  expect(await buy({ receiver: UNLISTED_NUMBER })).toBe("accepted");
  await wait(dayMs);
  expect(await lookUp()).toBe("accepted");
  book.unlisted.clear();
  await wait(1);
  expect(await lookUp()).toBe("delivered");
});

test("it checks numbers ten times a minute, and can be unable to", async () => {
  const { adapter, book, wait } = await openDataMart();
  const check = () => adapter.numberCheck.check([bundle.receiver, UNLISTED_NUMBER]);
  for (let call = 0; call < 10; call++) expect([...(await check()).isListed.values()]).toEqual([true, false]);
  expect(await check()).toEqual({ isListed: new Map(), isRateLimited: true, retryAfterMs: minuteMs });
  await wait(minuteMs);
  book.failsNumberCheck = true;
  expect(await check()).toEqual({ isListed: new Map() });
});
