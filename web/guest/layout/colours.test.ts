import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

/** Each colour's values in the order in which the sheet gives them: light, then dark. */
function coloursOf(path: string): Record<string, string[]> {
  const colours = {};
  for (const [, name, value] of readFileSync(path, "utf8").matchAll(/--(?:color-)?([\w-]+): (#\w+);/g)) {
    colours[name] = [...(colours[name] ?? []), value];
  }
  return colours;
}

test("a guest's pages have the shop's colours, in light and in dark", () => {
  const guests = {
    ...coloursOf("web/guest/layout/guest.css"),
    ...coloursOf("web/guest/tracking/tracking.css"),
  };
  expect(guests.accent).toHaveLength(2);
  expect(coloursOf("web/app.css")).toMatchObject(guests);
});
