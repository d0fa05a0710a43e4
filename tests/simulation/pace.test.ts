// The real dispatcher, pacer and slots on the simulation's clock. `npm run bench` measures the same in real time.
import { expect, test } from "vitest";
import { lookUpNow, setRoute } from "#domain/fulfilment/delivery";
import { setPaceLimits } from "#domain/fulfilment/pace";
import { minuteMs } from "#values/dates";
import { purchaseMs, withPacedShop } from "./paced-shop";

const slots = 20;
const peakOf = (calls) => Math.max(...calls.map(({ inFlight }) => inFlight));

/** The share of the limit, which is slots divided by mean reply time, at which a list of 500 goes out. */
async function shareOfLimit({ buy, person }, meanReplyMs = purchaseMs) {
  const ms = await (await buy(await person(), 500)).sent();
  return (500 * meanReplyMs) / slots / (ms + purchaseMs);
}

/** Makes 2,000 look-ups of one accepted order due, and waits until they are under way. */
async function awaitLookUps(t) {
  await (await t.buy(await t.person())).sent();
  t.world.sqlite.rows(
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < 2000)
      insert into jobs (lane, kind, subject, run_at, created_at)
      select supplier, 'follow_attempt', reference, ?1, ?1 from n, attempts`,
    t.clock.now,
  );
  t.world.runners.wake();
  await t.until(() => t.calls.length > 40);
}

test("a list starts on four slots and doubles to the limit", () =>
  withPacedShop(async (t) => {
    await (await t.buy(await t.person(), 70)).sent();

    const inReplyTime = (n) => t.purchases().filter(({ at }) => at < t.calls[0].at + n * purchaseMs);
    expect([1, 2].map((n) => peakOf(inReplyTime(n)))).toEqual([4, 8]);
    expect(peakOf(t.calls)).toBe(slots);
  }));

test("a list keeps 0.8 of the limit when one call in 20 hangs", { tags: ["long"] }, () =>
  withPacedShop(async (t) => {
    let count = 0;
    t.timing.purchaseMs = () => (++count % 20 === 10 ? 20_000 : purchaseMs);

    expect(await shareOfLimit(t, 0.95 * purchaseMs + 0.05 * 15_000)).toBeGreaterThan(0.8);

    expect(peakOf(t.calls)).toBe(slots);
    expect(t.purchases()).toHaveLength(500);
  }),
);

test(
  "a list keeps 0.8 of the limit while 2,000 look-ups are due, and they then get every slot",
  { tags: ["long"] },
  () =>
    withPacedShop(async (t) => {
      await awaitLookUps(t);

      expect(await shareOfLimit(t)).toBeGreaterThan(0.8);

      const [from, to] = [t.purchases()[100].at, t.purchases()[400].at];
      const lookUps = t.calls.filter(({ receiver, at }) => !receiver && at > from && at < to);
      expect(lookUps.length).toBeGreaterThan(25);
      expect(lookUps.length).toBeLessThan(60);
      await t.clock.sleep(5000);
      expect(peakOf(t.calls)).toBe(slots);
      // A slot spends a quarter of its time at D1, so not all are at the supplier at once.
      expect(peakOf(t.calls.slice(-40))).toBeGreaterThan(15);
    }),
);

test("a look-up that an admin asks for goes before the routine ones", () =>
  withPacedShop(async (t) => {
    await awaitLookUps(t);
    const [{ reference }] = t.world.sqlite.rows("select reference from orders");
    await t.request((shop) => lookUpNow(shop, t.admin, [reference]));
    expect(t.count("jobs where kind = 'look_up_once'")).toBe(1);
    await t.clock.sleep(2000);

    expect(t.count("jobs where kind = 'look_up_once'")).toBe(0);
  }));

test.each([
  ["five lists of 500", 5, 1, 500],
  ["200 single orders of one agent", 1, 200, 1],
])("a single buyer behind %s is sent within two reply times", (_, agents, lots, size) =>
  withPacedShop(async (t) => {
    const people = await Promise.all(Array.from({ length: agents + 3 }, () => t.person()));
    const bulk = people.slice(3).flatMap((agent) => Array(lots).fill(agent));
    await Promise.all(bulk.map((agent) => t.buy(agent, size)));

    for (const buyer of people.slice(0, 3))
      expect(await (await t.buy(buyer)).sent()).toBeLessThan(2 * purchaseMs);

    expect(t.purchases().length).toBeLessThan(100);
  }),
);

test.each(["datamart", "hubnet"])(
  "%s allows 60 calls a minute: 0.7 of them are sends, and few get a 429",
  { tags: ["long"] },
  (name) =>
    withPacedShop(async (t) => {
      t.supplier.callsAMinute = 60;
      await t.buy(await t.person(), 500);
      await t.clock.sleep(2 * minuteMs);
      t.world.runners.restartPacer(name);
      await t.clock.sleep(2 * minuteMs);

      expect(t.supplier.bought.length / (4 * 60)).toBeGreaterThan(0.7);
      expect(t.supplier.rateLimitedCalls / t.calls.length).toBeLessThan(0.05);
    }, name),
);

test(
  "the owner's limits hold for all calls together, and a long queue's job is renewed before it can look stuck",
  { tags: ["long"] },
  () =>
    withPacedShop(async (t) => {
      await t.request((shop) =>
        setPaceLimits(shop, t.admin, "datamart", { callsInFlight: "2", callsAMinute: "6" }),
      );
      t.timing.purchaseMs = () => 14_000;
      await t.buy(await t.person(), 200);
      await t.clock.sleep(7 * minuteMs);

      const inMinuteFrom = (from) => t.calls.filter(({ at }) => at >= from && at < from + minuteMs).length;
      expect(Math.max(...t.calls.map(({ at }) => inMinuteFrom(at)))).toBe(6);
      expect(peakOf(t.calls)).toBe(2);
      expect(t.count("jobs where kind = 'send_lot'")).toBe(1);
      const { now } = t.clock;
      expect(t.count(`jobs where kind = 'send_lot' and run_at > ${now - 5 * minuteMs}`)).toBe(1);
    }),
);

test("a supplier that fails in mid-list leaves at most those in flight and four more unknown, and its backup goes on", () =>
  withPacedShop(async (t) => {
    await t.request((shop) => setRoute(shop, t.admin, "MTN", ["datamart", "hubnet"]));
    const list = await t.buy(await t.person(), 100);
    await t.until(() => t.purchases().length >= 60);
    t.supplier.faults.set("down");

    expect(await list.sent()).toBeLessThan(12 * purchaseMs);
    await t.clock.sleep(2 * purchaseMs);
    expect(t.count("attempts where state = 'unknown'")).toBeLessThanOrEqual(slots + 4);
    expect(t.purchases()).toHaveLength(100);
  }));

test("a pacer that restarts in mid-list goes on from D1, with no sweep, and buys each order once", () =>
  withPacedShop(async (t) => {
    const list = await t.buy(await t.person(), 60);
    await t.until(() => t.purchases().length >= 20);
    t.world.runners.restartPacer("datamart");

    expect(await list.sent()).toBeLessThan(10 * purchaseMs);
    expect(t.purchases()).toHaveLength(60);
  }));

test("a lone order goes out at once, and the shop then does nothing until its first look-up", () =>
  withPacedShop(async (t) => {
    const ms = await (await t.buy(await t.person())).sent();
    expect(ms).toBeLessThan(700);
    await t.clock.sleep(5000);
    const before = t.world.counts["database calls"];
    await t.clock.sleep(30_000);

    expect(t.world.counts["database calls"]).toBe(before);
    expect(t.world.sqlite.rows("select kind from jobs where lane = 'datamart'")).toEqual([
      { kind: "follow_attempt" },
    ]);
    await t.clock.sleep(10_000);
    expect(t.calls).toHaveLength(2);
  }));
