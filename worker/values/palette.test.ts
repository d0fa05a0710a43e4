import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contrast, parseColour, toHex, toOklch } from "./colour";
import { defaultPalette, greys, paletteOf } from "./palette";

const AA = 4.5;
const hexOf = (bytes: number[]) => `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
const byte = fc.integer({ min: 0, max: 255 });
const anyColour = fc.tuple(byte, byte, byte).map(hexOf);
const hardColours = [
  "",
  "#ffff00",
  "#ffcb05",
  "#fffef8",
  "#ffffff",
  "#000000",
  "#000005",
  "#0000ff",
  "#777777",
];

/** The stylesheet gives each colour for light, and then again if dark has another. */
const declared = [...readFileSync("web/app.css", "utf8").matchAll(/--color-([\w-]+): (#\w+);/g)].map(
  ([, name, value]) => [name, value === "#fff" ? "#ffffff" : value],
);
const sheet = { light: Object.fromEntries(declared.toReversed()), dark: Object.fromEntries(declared) };

function underWhite(hex: string, opacity: number): string {
  const bytes = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
  return hexOf(bytes.map((value) => Math.round(value + (255 - value) * opacity)));
}

test("whatever colour is chosen, all text on it or in it keeps WCAG AA, in light and in dark", () => {
  const tones = ["success", "warning", "danger", "info"];
  const grounds = ["page", "surface", "sunken", "accent-soft", ...tones.map((tone) => `${tone}-soft`)];
  const pairs = [
    ...grounds.map((ground) => ["accent", ground]),
    ...["ink", "muted", ...tones].map((text) => [text, "accent-soft"]),
    ["on-accent", "accent"],
    ["white", "wallet"],
    ["white", "wallet-deep"],
    ["small-print", "sheen"],
  ];
  const property = fc.property(anyColour, (colour) => {
    const palette = paletteOf(colour);
    const sheen = underWhite(palette.card.wallet, 0.05);
    for (const theme of ["light", "dark"]) {
      const all = { ...sheet[theme], ...palette[theme], ...palette.card, sheen };
      all["small-print"] = underWhite(sheen, 0.8);
      expect(pairs.filter(([text, ground]) => !(contrast(all[text], all[ground]) >= AA))).toEqual([]);
    }
  });
  fc.assert(property, { numRuns: 500, examples: hardColours.map((colour) => [colour]) });
});

test("a colour that can be read is used as it is", () => {
  expect(paletteOf("#1750b5").light.accent).toBe("#1750b5");
  expect(paletteOf("#ffcb05").dark.accent).toBe("#ffcb05");
  fc.assert(fc.property(anyColour, (colour) => toHex(toOklch(colour)) === colour));
});

test("contrast is WCAG's", () => {
  expect(contrast("#000000", "#ffffff")).toBeCloseTo(21);
  expect(contrast("#ffffff", "#767676")).toBeCloseTo(4.54);
  expect(contrast("#ff0000", "#ffffff")).toBeCloseTo(4, 1);
});

test.each(["light", "dark"])("the default palette and the greys are the stylesheet's, in %s", (theme) => {
  expect(sheet[theme]).toMatchObject({ ...defaultPalette[theme], ...defaultPalette.card, ...greys[theme] });
});

test("a colour is read as people copy it, and nothing else can reach a stylesheet", () => {
  for (const typed of ["#FFCC00", " ffcc00 ", "#fc0", "# FC0", "#ffcc00;", "\u200b#ffcc00"])
    expect(parseColour(typed)).toEqual({ ok: true, value: "#ffcc00" });
  for (const typed of ["yellow", "#ffcc0", "#ffcc0080", "#fc0}body{display:none"])
    expect(parseColour(typed)).toMatchObject({ ok: false, field: "colour" });
});
