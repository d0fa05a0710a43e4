import { expect, test, vi } from "vitest";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { commit } from "#domain/kernel";
import { jobWrites, leaseMs, workPause } from "#domain/kernel/outbox";
import { jobHandlers } from "#domain/registry";
import { placeOrders } from "#domain/selling/orders";
import { sendSliceJob } from "#internal/fulfilment/delivery/attempts/send";
import { openDelivery } from "#tests/open-delivery";
import { oneGb } from "#tests/open-shop";
import { atOnce, succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { LocalLanes } from "./lanes";
import { getPaceLimits, setPaceLimits } from "./owners-limits";
import { Pacer } from "./pacer";

/** A lot that waits in DataMart's lane, and a pacer that has just started. */
async function openWithLot(size: number) {
  const t = await openDelivery();
  const { orders } = succeeded(await placeOrders(t.shop, t.buyer, { lines: Array(size).fill(oneGb) }));
  await t.runJobs(["shop"]);
  return { ...t, orders, pacer: new Pacer("datamart") };
}

test("pacers that overlap buy each order once", async () => {
  const t = await openWithLot(12);
  await atOnce(3, () => new LocalLanes(jobHandlers).run(t.shop, "datamart"));
  expect(t.purchases()).toHaveLength(12);
  expect(await t.sql("select id from orders where status = 'processing'")).toHaveLength(12);
  await t.expectBalancedBooks();
});

test("a lot is read once, and not for each order or each look", async () => {
  const { shop, pacer, database } = await openWithLot(150);
  await pacer.demand(shop);
  const usage = await database.measure(async () => {
    expect(pacer.exchange(shop, [], 5)).toHaveLength(4);
    await pacer.demand(shop);
  });
  expect(usage).toMatchObject({ calls: 1, rowsWritten: 0 });
  expect(usage.rowsRead).toBeLessThan(20);
});

test("a turn that is never handed back expires, and its order is offered again", async () => {
  const { shop, pacer, clock } = await openWithLot(1);
  await pacer.demand(shop);
  const [lost] = pacer.exchange(shop, [], 5);
  clock.now += leaseMs - 1;
  expect(await pacer.demand(shop)).toMatchObject({ turns: 0, isBusy: true });
  clock.now += 1;
  expect(await pacer.demand(shop)).toMatchObject({ turns: 0, isBusy: false });
  await pacer.demand(shop);
  expect(pacer.exchange(shop, [], 5)).toMatchObject([{ orderId: lost.orderId }]);
});

test("a work pause stops the orders that the pacer holds, and they go when it ends", async () => {
  const { shop, pacer } = await openWithLot(2);
  const turnsWhen = async (isPaused: boolean) => {
    await commit(shop.db, [workPause.change(shop.db, { isPaused })]);
    return (await pacer.demand(shop)).turns;
  };
  expect([await turnsWhen(false), await turnsWhen(true), await turnsWhen(false)]).toEqual([2, 0, 2]);
});

test("an order that the shop fails to send holds up no other, shows as a failing job, and is tried again", async () => {
  const t = await openWithLot(3);
  t.database.failNext("before", /insert into "attempts"/, { message: "D1_ERROR: D1 DB is overloaded." });
  const sendJobs = () => t.sql("select failures, problem != '' as shown from jobs where kind = 'send_lot'");
  await t.runJobs();
  expect([t.purchases().length, await sendJobs()]).toEqual([2, [{ failures: 1, shown: 1 }]]);
  await t.pass(10_000);
  expect([t.purchases().length, await sendJobs()]).toEqual([3, []]);
});

test("a slice that release 0.1.0 left waiting sends its lot", async () => {
  const t = await openWithLot(5);
  await t.sql("delete from jobs");
  await commit(
    t.shop.db,
    jobWrites(t.shop, sendSliceJob, [{ supplier: "datamart", lot: t.orders[0].lot, number: 2 }]),
  );
  await t.runJobs();
  expect(t.purchases()).toHaveLength(5);
});

test("look-ups that a webhook has made needless use none of the allowance", async () => {
  const t = await openWithLot(8);
  await t.runJobs();
  await t.pass(30_000);
  succeeded(await setPaceLimits(t.shop, t.admin, "datamart", { callsInFlight: "20", callsAMinute: "1" }));
  t.clock.now += 10_000;
  expect(await t.sql("select id from jobs where lane = 'datamart'")).toHaveLength(8);
  await t.runJobs();
  expect(await t.sql("select id from jobs where lane = 'datamart'")).toEqual([]);
  await t.send();
  expect(t.purchases()).toHaveLength(9);
});

test("what a 429 taught outlives the pacer, until the owner saves the limits", async () => {
  const { shop, admin, pacer, runJobs, clock } = await openWithLot(8);
  const facts = { isRateLimited: true, callsAMinute: 40, retryAfterMs: minuteMs };
  vi.spyOn(supplierOf(shop, "datamart"), "buy").mockResolvedValue({
    outcome: "too_fast",
    reply: "",
    ...facts,
  });
  await runJobs();
  expect(succeeded(await getPaceLimits(shop, admin)).datamart).toMatchObject({ taughtCallsAMinute: 40 });
  expect(await pacer.demand(shop)).toEqual({ turns: 0, isBusy: false, restUntil: clock.now + minuteMs });
  clock.now += minuteMs;
  expect((await pacer.demand(shop)).turns).toBe(2);

  succeeded(await setPaceLimits(shop, admin, "datamart", { callsInFlight: "20", callsAMinute: "" }));
  expect((await pacer.demand(shop)).turns).toBeGreaterThanOrEqual(4);
});

test("only a full admin sees or sets the limits, which must be whole numbers in range, and is audited", async () => {
  const { shop, admin, person, sql } = await openDelivery();
  const set = (user, callsInFlight, callsAMinute, name = "datamart") =>
    setPaceLimits(shop, user, name, { callsInFlight, callsAMinute });
  const staff = await person("Admin", { isOrdersOnly: true });
  expect(await getPaceLimits(shop, staff)).toMatchObject({ code: "forbidden" });
  expect(await set(staff, "5", "")).toMatchObject({ code: "forbidden" });
  expect(await set(admin, "5", "", "nobody")).toMatchObject({ field: "supplier" });
  for (const typed of ["", "0", "51", "2.5", "-1", "1e1"])
    expect(await set(admin, typed, ""), typed).toMatchObject({ field: "callsInFlight" });
  for (const typed of ["0", "6001", "many"])
    expect(await set(admin, "5", typed), typed).toMatchObject({ field: "callsAMinute" });

  succeeded(await set(admin, " 50 ", "60"));
  expect(succeeded(await getPaceLimits(shop, admin))).toMatchObject({
    datamart: { callsInFlight: 50, callsAMinute: 60 },
    hubnet: { callsInFlight: 20, callsAMinute: null },
  });
  expect(await sql("select deed as action from audit_log where deed like 'set calls%'")).toEqual([
    { action: "set calls to DataMart to 50 at once, and 60 a minute" },
  ]);
});
