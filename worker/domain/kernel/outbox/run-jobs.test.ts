import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";
import { atOnce } from "#tests/results";
import { commit } from "../database/transaction";
import { jobWrites } from "./enqueue";
import { defineJob, done, handle } from "./job";
import { leaseMs, maxFailures, nextRuns, runDueJobs } from "./run-jobs";

const plain = defineJob("test", { lane: "sms" });
const single = defineJob("test", { lane: "sms", isSingle: true });

async function openWithJobs(count = 1) {
  const opened = await openShop();
  const payloads = Array.from({ length: count }, (_, n) => `${n}`);
  await commit(opened.shop.db, jobWrites(opened.shop, plain, payloads));
  return { ...opened, run: (handler) => runDueJobs(opened.shop, [handle(plain, handler)], "sms") };
}

test("runners that overlap take each job once, and a finished job is gone", async () => {
  const { run, sql } = await openWithJobs(12);
  const ran = [];

  await atOnce(4, () => run(async (_shop, payload) => ran.push(payload) && done));

  expect(ran).toHaveLength(12);
  expect(new Set(ran).size).toBe(12);
  expect(await sql("select id from jobs")).toEqual([]);
});

test("a job does not overtake a slow one about the same subject, and others do", async () => {
  const { shop, run, sql } = await openWithJobs(2);
  const [{ slowId }] = await sql("select min(id) as slowId from jobs");
  const [othersDone, events] = [Promise.withResolvers(), []];
  await run(async (_shop, subject, { id }) => {
    if (id === slowId) await othersDone.promise;
    if (subject === "1") await commit(shop.db, jobWrites(shop, plain, ["0", "other"]));
    if (subject === "other") othersDone.resolve();
    events.push(id === slowId ? "slow 0" : subject);
    return done;
  });
  expect(events).toEqual(["1", "other", "slow 0", "0"]);
});

test("a failing job backs off, and ends dead with its problem", async () => {
  const { shop, clock, run, sql } = await openWithJobs();
  const fail = async () => ({ end: "failed", problem: "Out of credit" });
  const waits = [];

  for (let tries = 0; tries < maxFailures; tries++) {
    expect([await run(fail), await run(fail)]).toEqual([1, 0]);
    const next = (await nextRuns(shop)).get("sms") ?? clock.now;
    waits.push((next - clock.now) / 1000);
    clock.now = next;
  }

  expect(waits).toEqual([10, 20, 40, 80, 160, 320, 640, 1280, 2560, 0]);
  expect(await sql("select status, problem from jobs")).toEqual([
    { status: "dead", problem: "Out of credit" },
  ]);
});

test("open admin pages are told when a job starts to fail and when it recovers, and of no other job", async () => {
  const { clock, run, news } = await openWithJobs(2);

  await run(async (_shop, payload) => (payload === "0" ? done : { end: "failed", problem: "Down" }));
  expect(news.splice(0)).toEqual([{ kind: "adminTopics", records: ["attentionUpdated"] }]);

  clock.now += 10_000;
  await run(async () => done);
  expect(news).toEqual([{ kind: "adminTopics", records: ["attentionUpdated"] }]);
});

test("a stranded job is taken over when its lease ends, and its first runner can no longer change it", async () => {
  const { clock, run, sql } = await openWithJobs();
  const [started, late] = [Promise.withResolvers(), Promise.withResolvers()];
  const first = run(() => {
    started.resolve();
    return late.promise;
  });
  await started.promise;
  const again = async () => ({ end: "again", afterMs: 5 });
  expect(await run(again)).toBe(0);

  clock.now += leaseMs;
  expect(await run(again)).toBe(1);
  late.resolve(done);
  await first;

  expect(await sql("select run_at, failures from jobs")).toEqual([{ run_at: clock.now + 5, failures: 0 }]);
});

async function openWithSingle() {
  const opened = await openShop();
  const { shop, sql } = opened;
  return {
    ...opened,
    ask: () => commit(shop.db, jobWrites(shop, single, ["0"])),
    run: (handler) => runDueJobs(shop, [handle(single, handler)], "sms"),
    statuses: async () => (await sql("select status from jobs order by id")).map(({ status }) => status),
  };
}

test.each([
  [done, ["waiting"]],
  [{ end: "dead", problem: "Refused" }, ["dead", "waiting"]],
])("a change during a single job's run gets one more run, and only after it: %j", async (outcome, left) => {
  const { ask, run, clock, statuses } = await openWithSingle();
  await atOnce(20, ask);
  expect(await statuses()).toEqual(["waiting"]);
  let overlapping = -1;
  await run(async () => {
    await atOnce(20, ask);
    overlapping = await run(async () => done);
    return outcome;
  });
  expect([overlapping, await statuses()]).toEqual([0, left]);

  clock.now += 1000;
  expect(await run(async () => done)).toBe(1);
  expect(await statuses()).toEqual(left.slice(0, -1));
});

test("a change keeps the wait that a single job asked for, and cuts a long back-off short", async () => {
  const { shop, ask, run, clock } = await openWithSingle();
  const waitAfter = async (outcome) => {
    await run(async () => outcome);
    await ask();
    const waitMs = (await nextRuns(shop)).get("sms") - clock.now;
    clock.now += waitMs;
    return waitMs;
  };
  await ask();
  expect(await waitAfter({ end: "again", afterMs: 300_000 })).toBe(300_000);
  expect(await waitAfter({ end: "failed", problem: "Down", afterMs: 300_000 })).toBe(60_000);
});
