import fc from "fast-check";
import { expect, test } from "vitest";
import { inBrief, rowsOf } from "#tests/order-lists";

const pick = (...choices) => fc.constantFrom(...choices);
const runs = { numRuns: 1500, seed: 6 };

const spaced = (digits, gap) => digits.replace(/(\d{3})(\d{4})$/, `${gap}$1${gap}$2`);
const phoneStyles = pick(
  (phone) => phone,
  (phone) => phone.slice(1),
  (phone) => spaced(phone, " "),
  (phone) => spaced(phone, "-"),
  (phone) => `233${phone.slice(1)}`,
  (phone) => `\u202a+233 ${spaced(phone.slice(1), " ")}\u202c`,
  (phone) => `+233 (0)${spaced(phone.slice(1), "\u00a0")}`,
  (phone) => `*${phone}*`,
);
const order = fc.record({
  phone: fc
    .tuple(pick("024", "055", "020", "027"), fc.nat(9_999_999))
    .map(([a, b]) => a + `${b}`.padStart(7, "0")),
  gb: pick(1, 2, 3, 4, 5, 10, 15, 20, 50),
  spell: phoneStyles,
  unit: pick("", "GB", " gb", "gig", " Gigs", "g", "000MB"),
  gap: pick(" ", ",", ", ", "\t", " - ", ";", ": ", " | ", " = ", " → "),
  layout: pick("number first", "size first", "two lines"),
  lead: pick("", "- ", "• ", "7. ", "12) ", "Ama ", "[05/03, 10:15] Kofi: ", "5/3/26, 9:07 pm - Esi: "),
  tail: pick("", " pls", " ✅", " GH₵25.00", " (Kojo)", " MTN"),
  chatter: pick("", "\n", "Good morning boss\n", "----\n", "I have sent the money\n"),
});

function write({ phone, gb, spell, unit, gap, layout, lead, tail, chatter }): string {
  const parts = [spell(phone), `${gb}${unit}`];
  if (layout === "size first") parts.reverse();
  // "5: 0240000011" is how a list is numbered, so a size before a colon needs its unit.
  const between =
    layout === "two lines" ? "\n" : layout === "size first" && !unit ? gap.replace(":", "") : gap;
  return `${chatter}${lead}${parts.join(between)}${layout === "two lines" && !unit ? "" : tail}`;
}

test("lists in random mixtures of styles read back exactly", async () => {
  const lists = fc.uniqueArray(order, { minLength: 1, maxLength: 8, selector: ({ phone }) => phone });
  await fc.assert(
    fc.asyncProperty(lists, pick("\n", "\r\n"), async (orders, end) => {
      const text = orders.map(write).join(end);
      expect(inBrief(await rowsOf(text)), text).toEqual(
        orders.map(({ phone, gb }) => `${phone} MTN ${gb}GB`),
      );
    }),
    runs,
  );
});

test("noise never yields a row whose number and size were not in it", async () => {
  const piece = fc.oneof(
    pick("024", "0240000011", "240000", "233", "+", "0", "1", "5", "10", "500", "gb", "mb", "mtn", "E+11"),
    pick(" ", " ", "\n", ",", ".", "-", ":", "/", '"', "\t", "Phone,GB\n"),
    fc.string({ unit: "grapheme-ascii", maxLength: 3 }),
  );
  let rows = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 40, size: "max" }), async (pieces) => {
      const text = pieces.join("");
      for (const { receiver, offer } of (await rowsOf(text)).filter(({ problem }) => !problem)) {
        rows++;
        expect(text).toMatch(new RegExp([...receiver.slice(1)].join("[^\\da-z\\n]*")));
        expect(text).toMatch(new RegExp(`(?<![1-9])${Number.parseInt(offer, 10)}`));
      }
    }),
    { ...runs, numRuns: 10_000 },
  );
  expect(rows).toBeGreaterThan(50);
});
