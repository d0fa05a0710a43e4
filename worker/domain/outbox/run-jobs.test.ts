import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";
import { atOnce } from "#tests/results";
import { commit } from "../core/batch";
import { done, enqueue } from "./job";
import { leaseMs, maxFailures, nextRuns, runDueJobs } from "./run-jobs";

async function openWithJobs(count = 1) {
  const opened = await openShop();
  const jobs = Array.from({ length: count }, (_, n) => ({ lane: "sms", kind: "test", subject: `${n}` }));
  await commit(opened.shop.db, enqueue(opened.shop, jobs));
  return { ...opened, run: (handler) => runDueJobs(opened.shop, { test: handler }, "sms") };
}

test("runners that overlap take each job once, and a finished job is gone", async () => {
  const { run, sql } = await openWithJobs(12);
  const ran = [];

  await atOnce(4, () => run(async (_shop, job) => ran.push(job.subject) && done));

  expect(ran).toHaveLength(12);
  expect(new Set(ran).size).toBe(12);
  expect(await sql("select id from jobs")).toEqual([]);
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
