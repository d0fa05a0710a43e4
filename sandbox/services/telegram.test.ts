import { expect, test } from "vitest";
import { FloodControl } from "./telegram-flood";
import { readContent } from "./telegram-rules";
import { splitMessage } from "./telegram-split";

const withButton = (button: object) => ({
  text: "x",
  reply_markup: { inline_keyboard: [[{ text: "Go", ...button }]] },
});

test.each([
  [{ text: "a".repeat(4097) }, "message is too long"],
  [{ text: "<b> </b>" }, "message text is empty"],
  [{ text: "<b>open" }, "Can't find end tag"],
  [{ text: "<b><i>x</b></i>" }, "Unmatched end tag"],
  [{ text: "a<br>b" }, 'Unsupported start tag "br"'],
  [{ text: "1 < 2" }, "can't parse entities"],
  [{ text: "half \ud83d" }, "UTF-8"],
  [withButton({ callback_data: "₵".repeat(22) }), "BUTTON_DATA_INVALID"],
  [withButton({ url: "/home" }), "is invalid"],
  [withButton({}), "text buttons are unallowed"],
])("the Telegram stand-in refuses what Telegram would: %#", (call, description) => {
  expect(() => readContent({ parse_mode: "HTML", ...call })).toThrow(description);
});

test("a message's length is counted after its formatting is read", () => {
  const { text } = readContent({ parse_mode: "HTML", text: `<b>${"&lt;&#38;".repeat(2048)}</b>` });
  expect(text).toBe("<&".repeat(2048));
});

test("a chat takes a short burst and then one call a second, and a refused one must wait", () => {
  let now = 0;
  const flood = new FloodControl(() => now);
  const admit = (times: number) => Array.from({ length: times }, () => flood.admit(7));
  expect([...admit(6), flood.admit(8)]).toEqual([0, 0, 0, 0, 0, 5, 0]);
  now = 4000;
  expect([...admit(1), flood.tooEarly]).toEqual([1, 1]);
  for (now = 5000; now < 60_000; now += 1000) expect(admit(1)).toEqual([0]);
});

test("a channel takes 20 calls at once, and the whole bot 30", () => {
  const flood = new FloodControl(() => 0);
  const passed = (chats: (number | string)[]) => chats.filter((chat) => flood.admit(chat) === 0).length;
  expect(passed(Array(25).fill("@news"))).toBe(20);
  expect(passed(Array.from({ length: 25 }, (_, place) => place + 1))).toBe(10);
});

test.each([
  ["Android", "1.5G", "B"],
  ["iPhone", "1.", "5GB"],
  ["Desktop", "a", "b"],
] as const)("%s splits a long paste in its own way", (app, end, start) => {
  const text = `${"a".repeat(3000)}\n\n${"b".repeat(1089)}\n1.5GB`;
  const [first, second, third] = splitMessage(text, app);
  expect([first.slice(-end.length), second.slice(0, start.length), third]).toEqual([end, start, undefined]);
});
