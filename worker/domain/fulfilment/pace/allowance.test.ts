import { expect, test } from "vitest";
import { minuteMs } from "#values/dates";
import { Allowance } from "./allowance";

const tooFast = { isRateLimited: true };

function openAllowance() {
  const allowance = new Allowance();
  const t = {
    allowance,
    now: 1_000_000,
    room: () => allowance.room(t.now),
    /** One turn that makes these calls. */
    turn(...calls: object[]) {
      t.now++;
      allowance.start(t.now);
      allowance.end(t.now, calls, t.now);
    },
    restMs: () => allowance.learned.restUntil - t.now,
    /** Calls whenever it may for a minute, and gives how often that was. */
    useMinute() {
      let calls = 0;
      for (const end = t.now + minuteMs; t.now < end; t.now += 50) for (; t.room() > 0; calls++) t.turn({});
      return calls;
    },
  };
  return t;
}

test("the owner's allowance is nearly used and never passed", () => {
  const t = openAllowance();
  t.allowance.ownersLimit = 60;
  expect([t.useMinute(), t.useMinute()]).toEqual([59, 57]);
});

test("a turn that makes no call is given back, and a look-up with a resend counts twice", () => {
  const t = openAllowance();
  t.allowance.ownersLimit = 60;
  t.turn();
  expect(t.room()).toBe(3);
  t.turn({}, {});
  expect(t.room()).toBe(1);
});

test("it says when the next call may start", () => {
  const t = openAllowance();
  t.allowance.ownersLimit = 5;
  expect(t.allowance.nextCallAt(t.now)).toBe(t.now);
  t.turn({});
  const at = t.allowance.nextCallAt(t.now);
  expect([t.allowance.room(at - 1), t.allowance.room(at)]).toEqual([0, 1]);
});

test("a bare 429 teaches the calls that passed in its minute, and rests until that minute has room", () => {
  const t = openAllowance();
  for (let call = 0; call < 80; call++) t.turn({});
  t.now += 20_000;
  t.turn(tooFast);
  expect([t.allowance.callsAMinute, t.restMs(), t.room()]).toEqual([80, 40_000 - 80, 0]);
});

test.each([true, false])(
  "a stated limit and wait are believed, on a 429 (%s) or on the last call allowed",
  (isRateLimited) => {
    const t = openAllowance();
    t.turn({ callsAMinute: 150 });
    expect(t.allowance.callsAMinute).toBe(Infinity);
    t.turn({ isRateLimited, callsAMinute: 150, retryAfterMs: 7000 });
    expect([t.allowance.callsAMinute, t.restMs()]).toEqual([150, 7000]);
  },
);

test("429s in a row halve the allowance and double the rest, but calls that began together count once", () => {
  const t = openAllowance();
  const steps = Array.from({ length: 12 }, () => {
    t.turn(tooFast, tooFast);
    const step = [t.allowance.callsAMinute, t.restMs() / 1000];
    t.now += t.restMs();
    return step;
  });
  expect([...steps.slice(0, 3), steps.at(-1)]).toEqual([
    [30, 2],
    [15, 4],
    [8, 8],
    [1, 900],
  ]);
});

test("a taught allowance grows only while it is used, and never past the owner's", () => {
  const t = openAllowance();
  t.allowance.restore({ taughtCallsAMinute: 30, restUntil: 0 }, t.now);
  t.allowance.ownersLimit = 100;
  t.now += 10 * minuteMs;
  expect([t.room(), t.allowance.callsAMinute]).toEqual([1, 30]);
  const allowances = Array.from({ length: 5 }, () => t.useMinute() && t.allowance.callsAMinute);
  expect(allowances).toEqual([33, 43, 82, 100, 100]);
});
