import { expect, test } from "vitest";
import { smsParts, toLongGsm } from "./gsm";

const x = (count: number): string => "x".repeat(count);

test.each([
  ["160 plain letters", x(160), 1],
  ["161", x(161), 2],
  ["307", x(307), 3],
  ["159 and a bracket, which takes two", `${x(159)}[`, 2],
  ["a bracket that would straddle two parts", `${x(152)}[${x(152)}`, 3],
  ["69 and a cedi sign", `${x(69)}₵`, 1],
  ["69 and an emoji, which takes two", `${x(69)}🎉`, 2],
  ["134 and a cedi sign", `${x(134)}₵`, 3],
])("%s: the parts are counted as a gateway bills them", (_name, text, parts) => {
  expect(smsParts(text)).toBe(parts);
});

test("a long text in plain letters keeps its lines and links", () => {
  expect(toLongGsm("Today’s GH₵4 🎉\nexample.com/~a")).toBe("Today's GHS 4\nexample.com/~a");
});
