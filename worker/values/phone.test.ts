import { expect, test } from "vitest";
import { parsePhone, prefixWarning } from "./phone";

test.each([
  "0240000001",
  "024 000 0001",
  "024-000-0001",
  "240000001",
  "+233 24 000 0001",
  "+233 (0)24 000 0001",
  "233240000001",
  "00233240000001",
  "\u202a+233\u00a024\u2011000\u20110001\u202c",
])("%j is 0240000001", (typed) => {
  expect(parsePhone(typed)).toEqual({ ok: true, value: "0240000001" });
});

test.each([
  ["", "Enter a phone number"],
  ["024000000", "this one has 9"],
  ["02400000012", "this one has 11"],
  ["2332400000012", "this one has 11"],
  ["O240000001", "only digits"],
  ["0302000001", "starts with 02 or 05"],
])("%j is refused, never cut or guessed", (typed, message) => {
  expect(parsePhone(typed).message).toContain(message);
});

test("another network's prefix gives a warning", () => {
  expect(prefixWarning("0200000001", "MTN")).toContain("usually on Telecel");
  expect(prefixWarning("0240000001", "MTN")).toBeUndefined();
});
