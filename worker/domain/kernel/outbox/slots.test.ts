import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { maxTasksInRun, Slots } from "./slots";

/** Slots over `waiting` tasks, each of which lasts until the test ends it. */
function openSlots(waiting: number) {
  const t = { now: 0, waiting, started: [] };
  const task = () => new Promise<void>((end, fail) => t.started.push({ end, fail }));
  const slots = new Slots(
    () => t.now,
    async (count) => Array.from({ length: Math.min(count, t.waiting) }, () => t.waiting-- && task),
  );
  return Object.assign(t, { slots, ran: slots.run() });
}

test("a free slot takes the next task while a slow one runs, until the invocation has done its share", async () => {
  const t = openSlots(80);
  await setImmediate();
  for (let ended = 1; ended < maxTasksInRun; ended++) {
    expect(t.started).toHaveLength(Math.min(ended + 4, maxTasksInRun));
    t.started[ended].end();
    await setImmediate();
  }
  expect([t.slots.isExhausted, t.slots.offerWork()]).toEqual([true, 0]);
  t.started[0].end();
  expect(await t.ran).toBe(maxTasksInRun);
});

test("work that is offered fills the empty slots, but not after five minutes", async () => {
  const t = openSlots(1);
  await setImmediate();
  t.waiting = 2;
  expect(t.slots.offerWork()).toBe(4);
  await setImmediate();
  Object.assign(t, { waiting: 2, now: 300_000 });
  for (const { end } of t.started) end();
  expect(await t.ran).toBe(3);
});

test("after an error nothing more starts, and the run fails once the other tasks have ended", async () => {
  const t = openSlots(9);
  let outcome = "running";
  const ran = t.ran.catch(({ message }) => (outcome = message));
  await setImmediate();
  t.started[0].fail(new Error("D1 is down"));
  await setImmediate();
  expect([outcome, t.started.length]).toEqual(["running", 5]);
  for (const { end } of t.started) end();
  expect(await ran).toBe("D1 is down");
});
