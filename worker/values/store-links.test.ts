import { expect, test } from "vitest";
import { parseSlug, suggestSlug } from "./store-links";

test.each([
  "ama-data",
  " Ama  Data ",
  "AMA_DATA",
  "Amá — Data",
  "https://shop.test/s/Ama-Data/",
  "/s/ama-data",
  "ama\u200b-data-",
])("%j is the link ama-data", (typed) => expect(parseSlug(typed)).toEqual({ ok: true, value: "ama-data" }));

test.each([
  ["", "from 3 to 40"],
  ["ab", "from 3 to 40"],
  ["a".repeat(41), "from 3 to 40"],
  ["../admin", "only the letters"],
  ["ama?x=1", "only the letters"],
  // Its first letter is Cyrillic.
  ["аma-data", "only the letters"],
  ["Admin", "reserved"],
  ["M T N", "reserved"],
])("the link %j is refused", (typed, words) => {
  expect(parseSlug(typed)).toMatchObject({ field: "slug", message: expect.stringContaining(words) });
});

test.each([
  ["Ama’s Data & More 🔥", "amas-data-more"],
  ["Ɔdɔ Nyɛ", "odo-nye"],
  ["Maame Akosua Serwaa's Super Fast Data Bundles", "maame-akosua-serwaas-super-fast-data"],
  [`A ${"b".repeat(50)}`, `a-${"b".repeat(38)}`],
  [`${"a".repeat(39)} b`, "a".repeat(39)],
])("the name %j suggests %s", (name, slug) => expect(suggestSlug(name)).toBe(slug));
