import { expect, test, vi } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { placeOrders } from "#domain/selling/orders";
import { openDelivery } from "#tests/open-delivery";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { slowNumberCheck } from "#tests/slow-number-check";
import { dayMs, minuteMs } from "#values/dates";
import { checkNumbers, getLotNewNumberWait, getOrderNewNumberWait, pruneNumberChecks } from ".";

const fresh = "0241234567";
const warning = "024 123 4567 is new to MTN's bundle list, so delivery can take up to 3 days.";
const vagueWarning = "024 123 4567 is new to MTN's bundle list, so delivery can take longer than usual.";

const numbersFrom = (first: number, count: number) =>
  Array.from({ length: count }, (_, place) => `0${540_000_000 + first + place}`);

/** A shop whose MTN orders go to DataMart, which has every number on its list but `fresh`. */
async function openChecks() {
  const opened = await openDelivery("datamart");
  const { shop, sandbox, buyer, admin } = opened;
  const { unlisted } = sandbox.datamart;
  unlisted.add(fresh);
  const check = (receivers: string[], who = buyer, offer = "1GB") =>
    checkNumbers(
      shop,
      who,
      receivers.map((receiver) => ({ network: "MTN", offer, receiver })),
    );
  return {
    ...opened,
    unlisted,
    check,
    asked: vi.spyOn(supplierOf(shop, "datamart").numberCheck, "check"),
    isNew: async (receiver = fresh, who = buyer) => (await check([receiver], who)).lines[0].isNewNumber,
    route: async (...suppliers: string[]) => succeeded(await setRoute(shop, admin, "MTN", suppliers)),
  };
}

test("a preview warns of a new number, and the purchase goes through with no check", async () => {
  const { buyer, asked } = await openChecks();
  const order = { network: "mtn", offer: "1gb", receiver: "+233 24 123 4567" };

  expect((await buyer.api.post("/order/create", { ...order, offer: "2GB" })).status).toBeLessThan(300);
  expect(asked).not.toHaveBeenCalled();

  expect((await buyer.api.post("/order/preview", order)).body).toEqual({
    ...oneGb,
    receiver: fresh,
    price: 5,
    isNewNumber: true,
    isCheckingNumbers: false,
    warnings: [warning],
  });
  expect((await buyer.api.post("/order/preview", oneGb)).body).toMatchObject({
    isNewNumber: false,
    warnings: [],
  });
  expect((await buyer.api.post("/order/preview", { ...oneGb, receiver: "024" })).status).toBe(400);
});

test("a list marks and counts its new numbers, and only MTN rows that can be bought are asked about", async () => {
  const { buyer, asked } = await openChecks();
  const list = `${fresh} 1gb\n0240000011 1gb\n0200000012 5gb\n0240000013 777gb\n${fresh} 2gb`;

  const { body } = await buyer.api.post("/order/bulk/preview", list);

  expect(body.rows.map((row) => row.isNewNumber)).toEqual([true, false, null, null, true]);
  expect(body.rows[0]).toMatchObject({ problem: null, warnings: [warning] });
  expect(body.warnings).toEqual([
    "1 number here is new to MTN's bundle list, so its delivery can take up to 3 days.",
  ]);
  expect(asked.mock.calls).toEqual([[[fresh, "0240000011"]]]);
});

test("500 numbers take five calls, and then one round trip and no call", async () => {
  const { check, asked, unlisted, database } = await openChecks();
  const numbers = numbersFrom(0, 500);
  for (const number of numbers.slice(450)) unlisted.add(number);

  const first = await check(numbers);
  expect(first.summary).toMatch(/^50 numbers here are new/);

  const again = await database.measure(async () => expect(await check(numbers)).toEqual(first));
  expect(again).toMatchObject({ calls: 1, rowsWritten: 0 });
  expect(asked.mock.calls.map(([some]) => some.length)).toEqual([100, 100, 100, 100, 100]);
});

test("a new number is asked about again after ten minutes, and a listed one after a week", async () => {
  const { isNew, asked, unlisted, clock } = await openChecks();
  expect(await isNew()).toBe(true);
  unlisted.delete(fresh);

  clock.now += 9 * minuteMs;
  expect(await isNew()).toBe(true);
  clock.now += minuteMs;
  expect(await isNew()).toBe(false);
  clock.now += 6 * dayMs;
  await isNew();
  expect(asked).toHaveBeenCalledTimes(2);
  clock.now += dayMs;
  await isNew();
  expect(asked).toHaveBeenCalledTimes(3);
});

test("one buyer gets half of the allowance, and all together never pass it", async () => {
  const { check, asked, person, buyer, unlisted, clock } = await openChecks();
  const long = numbersFrom(0, 2000);
  unlisted.add(long[0]).add(long[700]);

  const partial = await check(long);
  expect(partial.summary).toMatch(/^At least 1 number here is new/);
  expect(partial.lines[700]).toEqual({ isNewNumber: null, warnings: [] });
  await check(long);
  expect(asked).toHaveBeenCalledTimes(5);

  const others = [];
  for (let count = 0; count < 6; count++) others.push(await person());
  await Promise.all(others.map((other, place) => check(numbersFrom(10_000 * (place + 1), 500), other)));
  expect(asked).toHaveBeenCalledTimes(10);

  clock.now += minuteMs;
  expect((await check(long, buyer)).summary).toMatch(/^At least 2 numbers here are new/);
});

test("a supplier that fails is left alone for a minute, and nothing is said", async () => {
  const { check, isNew, asked, supplier, person, clock } = await openChecks();
  supplier.faults.set("down");
  expect(await check([fresh])).toEqual({
    lines: [{ isNewNumber: null, warnings: [] }],
    summary: null,
    isChecking: false,
  });
  supplier.faults.clear();

  clock.now += minuteMs - 1;
  expect(await isNew("0240000011", await person())).toBe(null);
  expect(asked).toHaveBeenCalledTimes(1);
  clock.now += 1;
  expect(await isNew()).toBe(true);
});

test("a supplier that limits the rate is left alone for as long as it asks", async () => {
  const { isNew, asked, clock } = await openChecks();
  asked.mockResolvedValueOnce({ isListed: new Map(), isRateLimited: true, retryAfterMs: 5 * minuteMs });
  await isNew();

  clock.now += 4 * minuteMs;
  expect(await isNew()).toBe(null);
  clock.now += minuteMs;
  expect(await isNew()).toBe(true);
});

test("while a slow reply is awaited, each preview says so and none asks again", async () => {
  const { shop, buyer, person, asked, isNew } = await openChecks();
  const { answer } = slowNumberCheck(shop, asked);
  const one = async (who) => (await who.api.post("/order/preview", { ...oneGb, receiver: fresh })).body;
  const list = async () => (await buyer.api.post("/order/bulk/preview", `${fresh} 1gb`)).body;

  for (const who of [buyer, buyer, await person()])
    expect(await one(who)).toMatchObject({ isNewNumber: null, isCheckingNumbers: true });
  expect(await list()).toMatchObject({ rows: [{ isNewNumber: null }], isCheckingNumbers: true });
  expect(asked).toHaveBeenCalledTimes(1);
  expect(await isNew("0240000011", await person())).toBe(false);

  await answer({ [fresh]: false });
  expect(await one(buyer)).toMatchObject({ isNewNumber: true, isCheckingNumbers: false });
  expect(await list()).toMatchObject({ rows: [{ isNewNumber: true }], isCheckingNumbers: false });
  expect(asked).toHaveBeenCalledTimes(2);
});

test.each([
  ["its call fails", ({ answer }) => answer({})],
  ["the reply leaves it out", ({ answer }) => answer({ "0240000011": true })],
  ["its request has died", ({ clock }) => (clock.now += 30_000)],
])("a number is no longer awaited once %s", async (_, end) => {
  const { shop, check, asked, clock } = await openChecks();
  const { answer } = slowNumberCheck(shop, asked);
  expect((await check([fresh, "0240000011"])).isChecking).toBe(true);
  await end({ answer, clock });
  expect(await check([fresh])).toMatchObject({ lines: [{ isNewNumber: null }], isChecking: false });
  expect(asked).toHaveBeenCalledTimes(1);
});

test("a database that fails during the check does not fail the preview", async () => {
  const { buyer, database } = await openChecks();
  database.failNext("before", /number_check_calls/);

  const { body } = await buyer.api.post("/order/preview", { ...oneGb, receiver: fresh });

  expect(body).toMatchObject({ price: 5, isNewNumber: null, warnings: [] });
});

test("nothing is asked or said when the order would go to someone who cannot tell", async () => {
  const { isNew, route, asked } = await openChecks();
  expect(await isNew()).toBe(true);

  for (const suppliers of [[], ["hubnet", "datamart"]]) {
    await route(...suppliers);
    expect([await isNew(), await isNew("0240000011")]).toEqual([null, null]);
  }
  expect(asked).toHaveBeenCalledTimes(1);
});

test.each([
  ["the backup lists it", ["bundleportal", "datamart"], "0240000011", []],
  ["the backup makes it wait", ["bundleportal", "datamart"], fresh, [warning]],
  ["the backup cannot tell", ["bundleportal", "hubnet", "datamart"], fresh, [vagueWarning]],
  ["there is no backup", ["bundleportal"], fresh, [vagueWarning]],
])("when the first supplier refuses a number and %s", async (_, suppliers, receiver, warnings) => {
  const { check, route, sandbox } = await openChecks();
  await route(...suppliers);
  sandbox.bundleportal.unlisted.add(receiver);

  expect((await check([receiver])).lines).toEqual([{ isNewNumber: warnings.length > 0, warnings }]);
});

test("a supplier that takes one number a call gets five calls at once, and no more after one fails", async () => {
  const { shop, check, route, person } = await openChecks();
  await route("bundleportal");
  const asked = vi.spyOn(supplierOf(shop, "bundleportal").numberCheck, "check");

  const { lines } = await check(numbersFrom(0, 100));
  expect(lines.filter(({ isNewNumber }) => isNewNumber === false)).toHaveLength(20);

  asked.mockClear().mockResolvedValue({ isListed: new Map() });
  await check(numbersFrom(100, 100), await person());
  expect(asked).toHaveBeenCalledTimes(5);
});

test("a size that the first supplier does not sell is not checked there", async () => {
  const { check, route, buyer, sql } = await openChecks();
  await route("datamart", "hubnet");
  await sql("insert or replace into supplier_packages values ('datamart', 'MTN', 1000, 400)");

  expect((await check([fresh], buyer, "1GB")).summary).not.toBe(null);
  expect((await check([fresh], buyer, "500MB")).summary).toBe(null);
});

test("a supplier that is down is not asked, and its answers count only while no backup takes its orders", async () => {
  const { isNew, route, asked, supplier, send, sandbox } = await openChecks();
  await isNew();
  supplier.failsPurchases = true;
  for (let sent = 0; sent < 4; sent++) await send();

  expect([await isNew(), await isNew("0240000011")]).toEqual([true, null]);
  expect(asked).toHaveBeenCalledTimes(1);

  sandbox.bundleportal.unlisted.add("0240000011");
  await route("datamart", "bundleportal");
  expect([await isNew(), await isNew("0240000011")]).toEqual([false, true]);
});

test("a backup that would sell at a loss to this buyer has no say", async () => {
  const { isNew, route, sandbox, person, sql } = await openChecks();
  await route("bundleportal", "datamart");
  sandbox.bundleportal.unlisted.add("0240000011");
  await sql("insert or replace into supplier_packages values ('datamart', 'MTN', 1000, 480)");

  expect(await isNew("0240000011", await person("Customer"))).toBe(false);
  expect(await isNew("0240000011", await person("Agent"))).toBe(true);
});

test("a receipt says why its order waits until it is delivered, and the number then counts as listed", async () => {
  const { shop, buyer, person, isNew, asked, buy, runJobs, pass, unlisted, current } = await openChecks();
  await isNew();
  const order = await buy(buyer, { receiver: fresh });
  await runJobs();
  await pass(dayMs);

  expect(await getOrderNewNumberWait(shop, buyer, order.reference)).toEqual({
    message: warning,
    coversAll: true,
  });
  expect(await getOrderNewNumberWait(shop, await person(), order.reference)).toBe(null);

  unlisted.delete(fresh);
  await pass(minuteMs);
  expect((await current(order)).status).toBe("completed");
  expect(await getOrderNewNumberWait(shop, buyer, order.reference)).toBe(null);
  expect(await isNew()).toBe(false);
  expect(asked).toHaveBeenCalledTimes(1);
});

test("a list says how many of its orders wait for their numbers, and reads only its open ones", async () => {
  const { shop, buyer, person, check, unlisted, runJobs, pass, database } = await openChecks();
  const numbers = numbersFrom(0, 30);
  unlisted.add(numbers[3]).add(numbers[9]);
  await check(numbers);
  const lines = numbers.map((receiver) => ({ ...oneGb, receiver }));
  const [{ lot }] = succeeded(await placeOrders(shop, buyer, { lines })).orders;
  const message = expect.stringMatching(/^2 numbers here are new .* up to 3 days/);
  expect(await getLotNewNumberWait(shop, buyer, lot)).toEqual({ message, coversAll: false });
  await runJobs();
  expect(await getLotNewNumberWait(shop, buyer, lot)).toEqual({ message, coversAll: false });
  expect(await getLotNewNumberWait(shop, await person(), lot)).toBe(null);

  await pass(minuteMs);
  const { rowsRead } = await database.measure(async () =>
    expect(await getLotNewNumberWait(shop, buyer, lot)).toEqual({ message, coversAll: true }),
  );
  expect(rowsRead).toBeLessThan(numbers.length);
});

test("old answers and calls are deleted", async () => {
  const { shop, isNew, clock, sql } = await openChecks();
  await isNew();
  clock.now += 15 * dayMs;
  await isNew("0240000011");

  await pruneNumberChecks(shop);

  expect(await sql("select receiver from checked_numbers")).toEqual([{ receiver: "0240000011" }]);
  expect(await sql("select created_at from number_check_calls")).toEqual([{ created_at: clock.now }]);
});
