import { expect, test, vi } from "vitest";
import { followAttemptJob, probeSupplierJob } from "#domain/fulfilment/delivery";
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
import { Dispatcher } from "./dispatcher";
import { LocalLanes } from "./lanes";
import { getPaceLimits, setPaceLimits } from "./owners-limits";
import { Pacer } from "./pacer";
import { pacedTasks } from "./take-turns";

/** A lot that waits in DataMart's lane, and a pacer that has just started. */
async function openWithLot(size: number) {
  const t = await openDelivery();
  const { orders } = succeeded(await placeOrders(t.shop, t.buyer, { lines: Array(size).fill(oneGb) }));
  await t.runJobs(["shop"]);
  return { ...t, orders, pacer: new Pacer("datamart") };
}

const limit = async (t, callsInFlight: string, callsAMinute = "") =>
  succeeded(await setPaceLimits(t.shop, t.admin, "datamart", { callsInFlight, callsAMinute }));
const ending = ({ id }, calls = 0) => ({
  id,
  calls: Array(calls).fill({ result: "good" }),
  hasFailed: false,
});

/** Adds due jobs to DataMart's lane, each with a subject of its own. */
const addJobs = (t, kind: string, count: number) =>
  t.sql(
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < ?1)
      insert into jobs (lane, kind, subject, run_at, created_at) select 'datamart', ?2, i, ?3, ?3 from n`,
    count,
    kind,
    t.clock.now,
  );

test("pacers that overlap buy each order once", async () => {
  const t = await openWithLot(12);
  await atOnce(3, () => new LocalLanes(jobHandlers).run(t.shop, "datamart"));
  expect(t.purchases()).toHaveLength(12);
  expect(await t.sql("select id from orders where status = 'processing'")).toHaveLength(12);
  await t.expectBalancedBooks();
});

test("a lot is read once, and not for each order or each look", async () => {
  const { shop, pacer, database } = await openWithLot(150);
  await pacer.status(shop);
  const usage = await database.measure(async () => {
    expect(pacer.exchange(shop, [], 5)).toHaveLength(4);
    await pacer.status(shop);
  });
  expect(usage).toMatchObject({ calls: 1, rowsWritten: 0 });
  expect(usage.rowsRead).toBeLessThan(20);
});

test("starting and reading a new lot reads none of the orders that already wait", async () => {
  const { shop, pacer, database, buy, buyer, runJobs } = await openWithLot(150);
  await pacer.status(shop);
  await buy(buyer);
  const usage = await database.measure(() => runJobs(["shop"]).then(() => pacer.status(shop)));
  expect(usage.rowsRead).toBeLessThan(150);
});

test("a look at a queue of single orders does not read their jobs again", async () => {
  const t = await openWithLot(1);
  await t.sql(
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < 500)
      insert into jobs (lane, kind, subject, run_at, created_at)
      select lane, kind, subject, run_at, created_at from n, jobs where kind = 'send_lot'`,
  );
  t.clock.now += 6000;
  await t.pacer.status(t.shop);
  expect((await t.database.measure(() => t.pacer.status(t.shop))).rowsRead).toBeLessThan(20);
});

test("one order that cannot be claimed has only its own lot read again, and three in a row stop all", async () => {
  const t = await openWithLot(1);
  const { shop, pacer } = t;
  succeeded(await placeOrders(shop, t.buyer, { lines: Array(150).fill(oneGb) }));
  await t.runJobs(["shop"]);
  await pacer.status(shop);
  const [single] = pacer.exchange(shop, [], 1);
  expect(single.orderId).toBe(t.orders[0].id);
  pacer.exchange(shop, [ending(single)], 0);
  expect((await t.database.measure(() => pacer.status(shop))).rowsRead).toBeLessThan(100);

  const more = pacer.exchange(shop, [], 2);
  expect(
    pacer.exchange(
      shop,
      more.map((turn) => ending(turn)),
      5,
    ),
  ).toEqual([]);
});

test("a probe goes before the jobs that came due earlier", async () => {
  const t = await openDelivery();
  await addJobs(t, "search_supplier", 30);
  await addJobs(t, "look_up_once", 1);
  await addJobs(t, probeSupplierJob.kind, 1);
  const pacer = new Pacer("datamart");
  await pacer.status(t.shop);
  const kindOf = async ({ jobId }) => (await t.sql("select kind from jobs where id = ?", jobId))[0].kind;
  expect(await Promise.all(pacer.exchange(t.shop, [], 3).map(kindOf))).toEqual([
    "probe_supplier",
    "look_up_once",
    "search_supplier",
  ]);
});

test("with one call at once, look-ups that make no call hold the sends up for only ten turns", async () => {
  const t = await openWithLot(20);
  await limit(t, "1");
  await addJobs(t, followAttemptJob.kind, 50);
  await t.pacer.status(t.shop);
  let [order, ended] = ["", []];
  while (order.length < 29) {
    const [turn] = t.pacer.exchange(t.shop, ended, 1);
    order += turn.orderId ? "S" : "j";
    ended = [ending(turn, turn.orderId ? 1 : 0)];
  }
  expect(order).toBe(`${"S".repeat(9)}${"j".repeat(10)}${"S".repeat(9)}j`);
});

test.each([1, 3])(
  "while an allowance is used up by a lot of %i, its pacer is asked every five seconds, so that it keeps count",
  async (size) => {
    const t = await openWithLot(size);
    const { shop, pacer, clock } = t;
    await limit(t, "20", "2");
    await pacer.status(shop);
    const tasks = pacedTasks(
      async () => shop,
      jobHandlers,
      "datamart",
      async (...asked) => pacer.exchange(shop, ...asked),
    );
    for (const task of await tasks(5)) await task();
    await tasks(0);
    await t.sql("delete from jobs where lane != 'datamart'");
    const offerWork = vi.fn(async () => 5);
    const dispatcher = new Dispatcher({
      status: () => pacer.status(shop),
      offerWork,
      isWorking: async () => false,
    });

    for (let look = 0; look < 6; look++) {
      expect(await dispatcher.dispatch(shop)).toBe(clock.now + 5000);
      clock.now += 5000;
    }
    expect(offerWork).not.toHaveBeenCalled();
  },
);

test("each page of a look-up counts as a call, and a turn is handed back again if the pacer was not reached", async () => {
  const t = await openDelivery("bundleportal");
  await t.send();
  t.clock.now += minuteMs;
  vi.spyOn(supplierOf(t.shop, "bundleportal"), "lookUp").mockResolvedValue({
    outcome: "unknown",
    reply: "",
    callsMade: 20,
  });
  const exchange = vi
    .fn(async () => [])
    .mockResolvedValueOnce([{ id: "turn", jobId: null }])
    .mockRejectedValueOnce(new Error("The pacer was reset."));
  const tasks = pacedTasks(async () => t.shop, jobHandlers, "bundleportal", exchange);
  for (const task of await tasks(1)) await task();

  await expect(tasks(1)).rejects.toThrow("reset");
  await tasks(0);
  expect(exchange.mock.lastCall[0]).toMatchObject([{ id: "turn", calls: { length: 20 } }]);
});

test("a turn that is never handed back expires, and its order is offered again", async () => {
  const { shop, pacer, clock } = await openWithLot(1);
  await pacer.status(shop);
  const [lost] = pacer.exchange(shop, [], 5);
  clock.now += leaseMs - 1;
  expect(await pacer.status(shop)).toMatchObject({ turns: 0, isBusy: true });
  clock.now += 1;
  expect(await pacer.status(shop)).toMatchObject({ turns: 0, isBusy: false });
  await pacer.status(shop);
  expect(pacer.exchange(shop, [], 5)).toMatchObject([{ orderId: lost.orderId }]);
});

test("a work pause stops the orders that the pacer holds, and they go when it ends", async () => {
  const { shop, pacer } = await openWithLot(2);
  const turnsWhen = async (isPaused: boolean) => {
    await commit(shop.db, [workPause.change(shop.db, { isPaused })]);
    return (await pacer.status(shop)).turns;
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
  expect(await pacer.status(shop)).toEqual({ turns: 0, isBusy: false, askAgainAt: clock.now + 5000 });
  clock.now += minuteMs;
  expect((await pacer.status(shop)).turns).toBe(2);

  succeeded(await setPaceLimits(shop, admin, "datamart", { callsInFlight: "20", callsAMinute: "" }));
  expect((await pacer.status(shop)).turns).toBeGreaterThanOrEqual(4);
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
