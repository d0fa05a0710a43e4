import fc from "fast-check";
import { expect, test } from "vitest";
import { formatCedis, maxAmountPesewas, parseCedis, parseSignedCedis, plainCedis, toCedis } from "./money";

test("every amount reads back exactly from JSON, from an input and from the screen", () => {
  fc.assert(
    fc.property(fc.integer({ min: -maxAmountPesewas, max: maxAmountPesewas }), (pesewas) => {
      for (const write of [toCedis, plainCedis, formatCedis]) {
        expect(parseSignedCedis(write(pesewas))).toEqual({ ok: true, value: pesewas });
      }
    }),
    { numRuns: 1000, seed: 1 },
  );
});

test.each([
  [" 50 ", 5000],
  ["GHS 1,234.5", 123_450],
  ["GH¢50", 5000],
  ["50 cedis", 5000],
  [".5", 50],
  ["５０", 5000],
  ["19.990", 1999],
])("%j is %i pesewas", (typed, pesewas) => {
  expect(parseCedis(typed)).toEqual({ ok: true, value: pesewas });
});

test.each(["", "0", "-1", "1.001", "50,50", "1e3", "100000.01", "NaN", 1e-7, Number.POSITIVE_INFINITY])(
  "%j is refused",
  (typed) => {
    expect(parseCedis(typed)).toMatchObject({ code: "invalid_input", field: "amount" });
  },
);
