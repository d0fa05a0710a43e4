import { expect, test } from "vitest";
import { SendWindow, windowLifeMs } from "./send-window";

function openWindow(limit = 20) {
  const window = new SendWindow();
  const t = {
    now: 1_000_000,
    sends: 0,
    room: () => window.room(t.now, limit),
    /** Starts as many sends as there is room for, up to `most`. */
    start: (most = Infinity) =>
      Array.from({ length: Math.min(most, t.room()) }, () => {
        window.start(++t.sends, t.now);
        return t.sends;
      }),
    end(sends: number[], result = "good") {
      for (const send of sends) window.end(send, result);
      return sends.length;
    },
    rounds: (length: number) => Array.from({ length }, () => t.end(t.start())),
  };
  return t;
}

test("it starts at four, and doubles with good replies up to the owner's limit", () => {
  expect(openWindow().rounds(5)).toEqual([4, 8, 16, 20, 20]);
  expect(openWindow(2).rounds(2)).toEqual([2, 2]);
});

test("one unknown costs one slot, a refusal none, and the last slot is never lost", () => {
  const t = openWindow();
  t.rounds(3);
  t.end(t.start(1), "unknown");
  t.end(t.start(1), "neutral");
  expect(t.room()).toBe(19);
  t.end(t.start(), "unknown");
  expect(t.rounds(3)).toEqual([1, 2, 4]);
});

test("good replies from before a failure open no slots", () => {
  const t = openWindow();
  t.rounds(2);
  const earlier = t.start();
  t.end(earlier.splice(-1), "unknown");
  t.end(earlier);
  expect(t.room()).toBe(15);
});

test("it is four again after 30 seconds, and a trickle neither opens it nor keeps it open", () => {
  const t = openWindow();
  for (let order = 0; order < 30; order++) t.end(t.start(1));
  expect(t.rounds(3)).toEqual([4, 8, 16]);
  t.now += windowLifeMs - 1;
  t.end(t.start(1));
  expect(t.room()).toBe(20);
  t.now += 1;
  expect(t.room()).toBe(4);
});
