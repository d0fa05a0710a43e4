import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { expect, test, vi } from "vitest";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { commit } from "#domain/kernel";
import { defineJob, done, handle, jobWrites } from "#domain/kernel/outbox";
import { placeOrders } from "#domain/selling/orders";
import { lanesOf } from "#internal/kernel/outbox/job";
import { openDelivery } from "#tests/open-delivery";
import { oneGb, openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { watchDatabase } from "#tests/watch-database";
import { Runner } from "../../server/objects";
import { runnerWaker } from "./ports";
import { retryAfterMs } from "./runner";

const roleOf = (name: string) => /dispatcher|pacer/.exec(name)?.[0] ?? "runner";

/** Real runner objects in one process, with a record of what production limits and the local runtime does not. */
function hostRunners(state: DurableObjectState, shop, handlers) {
  const objects = new Map();
  const seen = {
    calls: new Set<string>(),
    mostAwaited: 0,
    databaseCalls: 0,
    alarms: new Map<string, number>(),
  };

  function start(name: string) {
    let awaited = 0;
    const counted =
      (call) =>
      async (...values) => {
        seen.mostAwaited = Math.max(seen.mostAwaited, ++awaited);
        return call(...values).finally(() => awaited--);
      };
    const countAll = (target) =>
      Object.fromEntries(
        Object.entries(target).map(([key, value]) => [
          key,
          typeof value === "function" ? counted(value) : value,
        ]),
      );
    const get = (other: string) => {
      const call =
        (method) =>
        async (...values) => {
          seen.calls.add(`${roleOf(name)} calls ${roleOf(other)}`);
          await sleep(1);
          return objectNamed(other)[method](...values);
        };
      return new Proxy({}, { get: (_, method) => counted(call(method)) });
    };
    const bindings = { RUNNERS: { idFromName: String, get } };
    const d1 = {
      prepare: (text) => env.DB.prepare(text),
      batch: counted((all) => ++seen.databaseCalls && env.DB.batch(all)),
    };
    const own = {
      ...shop,
      now: Date.now,
      db: drizzle(watchDatabase(d1).d1),
      live: countAll({ tellUser: () => sleep(1), tellAdmins: () => sleep(20) }),
      wakeRunners: runnerWaker(bindings),
      services: shop.services.map((service) =>
        supplierOf(shop, service.name) ? { ...service, adapter: countAll(service.adapter) } : service,
      ),
    };
    const stored = new Map();
    const storage = {
      kv: { get: (key) => stored.get(key), put: (key, value) => stored.set(key, value) },
      getAlarm: async () => seen.alarms.get(name) ?? null,
      setAlarm: async (at: number) => void seen.alarms.set(name, at),
    };
    const object = new Runner(state, bindings);
    return Object.assign(object, {
      ctx: { storage },
      getShop: async () => own,
      handlers: [...object.handlers, ...handlers],
    });
  }
  const objectNamed = (name: string) => objects.get(name) ?? objects.set(name, start(name)).get(name);

  /** Fires alarms until none is running, or set for the next second. */
  async function runUntilIdle(): Promise<void> {
    const running = new Map<string, Promise<unknown>>();
    while (running.size > 0 || [...seen.alarms.values()].some((at) => at < Date.now() + 1000)) {
      for (const [name, at] of seen.alarms) {
        if (at > Date.now() || running.has(name)) continue;
        seen.alarms.delete(name);
        running.set(
          name,
          objectNamed(name)
            .alarm()
            .finally(() => running.delete(name)),
        );
      }
      await sleep(5);
    }
  }
  return { seen, objectNamed, runUntilIdle };
}

const withHost = (shop, handlers, use) =>
  runInDurableObject(env.RUNNERS.get(env.RUNNERS.newUniqueId()), (_, state) =>
    use(hostRunners(state, shop, handlers)),
  );

test("runners call each other in no cycle, await six replies at most, and sleep when the work is done", async () => {
  const t = await openDelivery();
  const { shop } = t;
  succeeded(await placeOrders(shop, t.buyer, { lines: Array(30).fill(oneGb) }));
  // As a payment's job does, it asks for the runners to be woken. It also changes what admins' pages show.
  const noisyJob = defineJob("noisy", { lane: (lane) => lane });
  const noisy = handle(noisyJob, async (own) => {
    await own.wakeRunners();
    own.db.onChange?.(["payments"]);
    return done;
  });
  await commit(
    shop.db,
    jobWrites(
      shop,
      noisyJob,
      lanesOf(shop).flatMap((lane) => Array(6).fill(lane)),
    ),
  );
  // Replies wait for a second runner to join in, so the test needs no particular speed.
  const supplier = supplierOf(shop, "datamart");
  const { buy } = supplier;
  let started = 0;
  vi.spyOn(supplier, "buy").mockImplementation(async (request) => {
    if (++started > 4) while (started < 10) await sleep(5);
    return buy(request);
  });

  const seen = await withHost(shop, [noisy], async (host) => {
    await host.objectNamed("dispatcher").wake("dispatcher", Date.now());
    await host.runUntilIdle();
    return host.seen;
  });

  expect(t.supplier.bought).toHaveLength(30);
  expect([...seen.calls].sort()).toEqual([
    "dispatcher calls pacer",
    "dispatcher calls runner",
    "runner calls pacer",
  ]);
  expect(seen.mostAwaited).toBe(6);
  expect([...seen.alarms.keys()].filter((name) => name !== "dispatcher")).toEqual([]);
  expect(await t.sql("select kind from jobs where kind in ('noisy', 'send_lot')")).toEqual([]);
});

test("jobs that make 90 calls each keep one invocation under 1,000, and the next takes the rest", async () => {
  const { shop } = await openShop();
  const costlyJob = defineJob("costly", { lane: "shop" });
  const costly = handle(costlyJob, async ({ db }) => {
    for (let pair = 0; pair < 45; pair++) {
      await db.run(sql`select 1`);
      await commit(db, [sql`select 1`]);
    }
    return done;
  });
  await commit(
    shop.db,
    jobWrites(
      shop,
      costlyJob,
      Array.from({ length: 50 }, (_, n) => `${n}`),
    ),
  );

  await withHost(shop, [costly], async ({ objectNamed, seen }) => {
    await objectNamed("shop").offerWork("shop");
    seen.alarms.clear();
    await objectNamed("shop").alarm();
    expect(seen.databaseCalls).toBeGreaterThan(500);
    expect(seen.databaseCalls).toBeLessThan(1000);
    expect(seen.alarms.get("shop")).toBeLessThanOrEqual(Date.now());
  });
});

test.each(["dispatcher", "sms"])(
  "after D1 fails, %s runs again in two seconds and no sooner",
  async (role) => {
    const { shop } = await openShop();
    await withHost(shop, [], async ({ objectNamed, seen }) => {
      const object = objectNamed(role);
      await object.wake(role, Date.now());
      seen.alarms.clear();
      vi.spyOn((await object.getShop()).db.$client, "batch").mockRejectedValue(new Error("D1 is down"));
      const startedAt = Date.now();
      await object.alarm();
      if (role === "sms") await object.offerWork(role);

      expect(seen.alarms.get(role)).toBeGreaterThanOrEqual(startedAt + retryAfterMs);
      expect(seen.alarms.get(role)).toBeLessThanOrEqual(Date.now() + retryAfterMs);
    });
  },
);

test("an alarm that is long overdue is set again, and one that 0.1.0 set for later is no sign of work", async () => {
  const { shop } = await openShop();
  await withHost(shop, [], async ({ objectNamed, seen }) => {
    const now = Date.now();
    seen.alarms.set("dispatcher", now - 60_000);
    await objectNamed("dispatcher").wake("dispatcher", now);
    expect(seen.alarms.get("dispatcher")).toBe(now);

    await objectNamed("sms").wake("sms", now + 3_600_000);
    expect(await objectNamed("sms").isWorking()).toBe(false);
    await objectNamed("sms").offerWork("sms");
    expect(await objectNamed("sms").isWorking()).toBe(true);
  });
});
