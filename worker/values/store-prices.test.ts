import { expect, test } from "vitest";
import { parseMargin, priceBounds, sellingPrice } from "./store-prices";

const bounds = priceBounds(450, 500, 50);

test.each([
  ["no margin is the Customer price", null, 500],
  ["a percentage is rounded up to ten pesewas", { unit: "percent", hundredths: 1000 }, 500],
  ["a round result is left alone", { unit: "percent", hundredths: 2000 }, 540],
  ["rounding never passes the cap", { unit: "percent", hundredths: 5000 }, 675],
  ["cedis are added exactly", { unit: "cedis", hundredths: 125 }, 575],
  ["cedis stop at the cap", { unit: "cedis", hundredths: 1000 }, 675],
])("%s", (_promise, margin, pesewas) => {
  expect(sellingPrice(bounds, margin, null)).toBe(pesewas);
});

test("a margin of zero is her own price to the pesewa", () => {
  expect(sellingPrice(priceBounds(453, 500, 50), { unit: "percent", hundredths: 0 }, null)).toBe(453);
});

test("the cap is rounded down, and limits only the prices that she chose", () => {
  expect(priceBounds(455, 500, 50).maxPricePesewas).toBe(682);
  expect(sellingPrice(priceBounds(450, 500, 10), null, 500)).toBe(495);
  expect(sellingPrice(priceBounds(450, 500, 10), null, null)).toBe(500);
  expect(sellingPrice(priceBounds(520, 500, 0), null, null)).toBe(520);
});

test.each([
  ["percent", " 7.5 %", { unit: "percent", hundredths: 750 }],
  ["percent", 50, { unit: "percent", hundredths: 5000 }],
  ["cedis", "GH₵ 1.50", { unit: "cedis", hundredths: 150 }],
  ["cedis", " ", null],
])("a margin in %s typed as %j is read", (unit, amount, value) => {
  expect(parseMargin({ unit, amount }, 50)).toEqual({ ok: true, value });
});

test.each([
  ["percent", "50.01", "at most 50%"],
  ["percent", "GHS 2", "Which do you mean?"],
  ["cedis", "10%", "Which do you mean?"],
  ["cedis", "-1", "zero or more"],
  ["cedis", "1,5", "such as 10 or 1.50"],
  ["dollars", "1", "percent or cedis"],
])("a margin in %s typed as %j is refused", (unit, amount, words) => {
  expect(parseMargin({ unit, amount }, 50)).toMatchObject({
    field: "margin",
    message: expect.stringContaining(words),
  });
});
