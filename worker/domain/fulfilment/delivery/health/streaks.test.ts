import { expect, test } from "vitest";
import { isFailingNetwork, isUnreachable, resultOf } from "./streaks";

const results = { G: "accepted", U: "unknown", X: "unknown_upstream", R: "refused", ".": null };

/** One letter for each send, in the order of sending. A dot is a send whose reply is awaited. */
const sends = (letters, buyerAt = () => "ama") =>
  [...letters].map((letter, place) => ({ result: results[letter], buyer: buyerAt(place) })).reverse();

test.each([
  ["three unknowns in a row", "GUUU", true],
  ["three with later sends still awaited", "GUUU...", true],
  ["three, though earlier sends were good or are awaited", "G.G.UUU", true],
  ["five with awaited sends between them", "U.U.UU.U", true],
  ["two", "GUU", false],
  ["time-outs between good sends", "GUGGUGGUGGUGUU", false],
  ["three before a good send", "UUUG", false],
  ["a few quick errors among awaited sends", "G.U...U..UU..", false],
])("a supplier is unreachable after %s (%s): %s", (_, letters, isDown) => {
  expect(isUnreachable(sends(letters))).toBe(isDown);
});

test("refusals and a failing upstream take out one network, and not the supplier", () => {
  const ofMany = (letters) => sends(letters, String);
  for (const failing of [sends("XXX"), ofMany("RRRRR"), sends("R".repeat(20))]) {
    expect([isUnreachable(failing), isFailingNetwork(failing)]).toEqual([false, true]);
  }
  for (const working of [ofMany("RRRR"), ofMany("RRRGRRR"), sends("R".repeat(19))]) {
    expect(isFailingNetwork(working)).toBe(false);
  }
});

test.each([
  { outcome: "size_not_sold" },
  { outcome: "number_refused" },
  { outcome: "number_busy" },
  { outcome: "too_fast" },
  { outcome: "out_of_funds" },
  { outcome: "unknown", isRateLimited: true },
])("%o says nothing of a supplier's health", (answer) => {
  expect(resultOf({ source: "send", reply: "", ...answer })).toBe("neutral");
});
