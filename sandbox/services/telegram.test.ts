import { expect, test } from "vitest";
import { readContent } from "./telegram-rules";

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
