import { expect, test } from "vitest";
import { minuteMs } from "#values/dates";
import { estimate } from "./estimate";

const now = Date.UTC(2026, 2, 4, 12);
const [hour, day] = [60, 24 * 60];
const ago = (minutes: number) => now - minutes * minuteMs;

// Each gives an order for each age, in minutes.
const stuck = (...ages: number[]) => ages.map((age) => ({ placedAt: ago(age), sentAt: ago(age) }));
const unsent = (...ages: number[]) => ages.map((age) => ({ placedAt: ago(age) }));
const byHand = (took: number, ...ages: number[]) =>
  ages.map((age) => ({ placedAt: ago(age), deliveredAt: ago(age - took) }));
const supplied = (took: number, ...ages: number[]) =>
  byHand(took, ...ages).map((order) => ({ ...order, sentAt: order.placedAt }));
const all = (orders: object[], fields: object) => orders.map((order) => ({ ...order, ...fields }));

const quick = supplied(0.2, 100, 110, 120, 130);
const hand = { isByHand: true };
const night = { stoppedAt: ago(10 * hour), resumedAt: ago(2) };

test.each<[string, object[][], number | "delayed" | null, object?]>([
  ["no orders", [], null],
  ["two deliveries", [supplied(2, 10, 20)], null],
  ["three deliveries", [supplied(2, 10, 20, 30)], 2],
  ["deliveries in seconds", [quick], 0],
  ["a rounded time", [supplied(13, 20, 30, 40)], 15],
  ["one very slow delivery", [quick, supplied(50, 60)], 0],
  ["a quiet night", [supplied(2, 9 * hour, 10 * hour, 11 * hour)], 2],
  ["three quiet days", [supplied(2, 3 * day, 3.1 * day, 3.2 * day)], null, { usualMinutes: 2 }],
  ["stuck orders and no history", [stuck(20, 30, 40)], null],
  ["two stuck orders", [quick, stuck(20, 30)], 0],
  ["three stuck orders", [quick, stuck(20, 30, 40)], "delayed"],
  ["three that are not late yet", [quick, stuck(1, 2, 4)], 0],
  ["three stuck for one number", [quick, all(stuck(20, 30, 40), { receiver: "same" })], 0],
  ["stuck orders that a newer one overtook", [quick, stuck(20, 30, 40), supplied(0.2, 10)], 0],
  ["new orders behind stuck ones", [quick, stuck(1, 2, 20, 30, 40)], "delayed"],
  ["three late deliveries", [quick, supplied(15, 20, 30, 40)], "delayed"],
  ["slowness that has become usual", [quick, supplied(15, 20, 30, 40, 50)], 15],
  ["a delay longer than the samples reach", [stuck(20, 30, 40)], "delayed", { usualMinutes: 0 }],
  ["last evening's late deliveries", [supplied(0.2, 700, 710, 720, 730), supplied(15, 600, 610, 620)], 0],
  ["last evening's stuck orders", [supplied(0.2, 700, 710, 720), stuck(600, 610, 620)], null],
  ["one agent's queue", [quick, all(unsent(20, 30, 40), { buyerId: "agent" })], 0],
  ["a rush that hides every delivery", [unsent(1, 2, 3)], 2, { usualMinutes: 2 }],
  ["three buyers' queue", [quick, unsent(20, 30, 40)], "delayed"],
  ["orders that queued, then arrived in seconds", [all(quick, { placedAt: ago(9 * hour) })], 0],
  ["the night's queue, just after opening", [supplied(0.2, 700, 710, 720), unsent(60, 70, 80)], 0, night],
  ["deliveries by hand, after a change to a supplier", [byHand(20, 30, 40, 50)], null],
  ["a supplier's deliveries, after a change to hand", [quick], null, hand],
  ["deliveries by hand", [byHand(20, 30, 40, 50)], 20, hand],
  ["a short break", [byHand(2, 100, 110, 120), unsent(10, 15, 25)], 2, hand],
  ["a long break", [byHand(2, 100, 110, 120), unsent(35, 40, 50)], "delayed", hand],
  [
    "orders by hand that were placed while closed",
    [byHand(5, 700, 710, 720), byHand(299, 300, 301, 302, 303)],
    5,
    { ...hand, ...night },
  ],
  [
    "registrations that take days",
    [byHand(2 * day, 6 * day, 8 * day, 9 * day), unsent(day, 2 * day, 3 * day)],
    2 * day,
    hand,
  ],
])("%s", (_, groups, expected, known = {}) => {
  const samples = groups
    .flat()
    .map((order, place) => ({
      buyerId: `buyer ${place}`,
      receiver: `receiver ${place}`,
      placedAt: 0,
      sentAt: null,
      deliveredAt: null,
      ...order,
    }))
    .sort((a, b) => b.placedAt - a.placedAt);
  const stored = { isByHand: false, usualMinutes: null, stoppedAt: null, resumedAt: null, ...known };
  const { isDelayed, usualMinutes } = estimate(samples, stored, now);
  expect(isDelayed ? "delayed" : usualMinutes).toBe(expected);
});
