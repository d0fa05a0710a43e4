import { expect, test } from "vitest";
import { nameOfPeriod, periodsAt } from "./periods";

/** A Sunday and the 1st, when today is also the whole of this week and this month. */
const periods = periodsAt(Date.UTC(2026, 10, 1, 9));

test.each([
  ["2026-11-01", "2026-11-01", "thisMonth", "thisMonth"],
  ["2026-11-01", "2026-11-01", "thisWeek", "thisWeek"],
  ["2026-11-01", "2026-11-01", null, "today"],
  ["2026-10-01", "2026-10-31", "today", "lastMonth"],
  ["2026-10-02", "2026-10-31", "lastMonth", undefined],
])("%s to %s, asked for as %s, is named %s", (from, to, preferred, name) => {
  expect(nameOfPeriod({ from, to }, periods, preferred)).toBe(name);
});
