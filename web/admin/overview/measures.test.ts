import { expect, test } from "vitest";
import { describeChange, MEASURES } from "./measures";

test.each([
  ["Sales", 1120, 1000, "Up 12%", true],
  ["Sales", 1001, 1000, "No change", null],
  ["Sales", 0, 0, "No change", null],
  ["Sales", 500, 0, "Up", true],
  ["Profit", -100, -400, "Up", true],
  ["Delivery time", 30_000, 60_000, "Down 50%", true],
  ["Delivery time", 740_000, 700_000, "No change", null],
  ["Failures", 0.035, 0.02, "Up 1.5 points", false],
])("%s of %d after %d reads %s", (title, now, before, words, isBetter) => {
  const measure = MEASURES.find((one) => one.title === title);
  expect(describeChange(measure, now, before)).toEqual({ words, isBetter });
});
