import { expect, test } from "vitest";
import { splitLinks } from "./linked-text";

test.each([
  ["Chat on wa.me/233240000000.", ["https://wa.me/233240000000"]],
  ["(t.me/shop), chat.whatsapp.com/AbC1!", ["https://t.me/shop", "https://chat.whatsapp.com/AbC1"]],
  ["WWW.Shop.com.gh or\nshop.com", ["https://www.shop.com.gh/", "https://shop.com/"]],
  ["(see http://example.com/a_(b))", ["http://example.com/a_(b)"]],
  ["*https://example.com/a* “https://example.com/b”.", ["https://example.com/a", "https://example.com/b"]],
  ["Link:https://wa.me/1?text=a%20b👍🏾", ["https://wa.me/1?text=a%20b"]],
  ["Sorry.Call us now.Today 5GB.MTN is GH₵4.50/GB, 24/7", []],
  ["ama@example.com", []],
  ["javascript:alert(1) ftp://example.com data:text/html,x <b>bold</b>", []],
  ["https://shop.com@example.com/pay", []],
])("%j links to %j, and keeps every character", (text, hrefs) => {
  const pieces = splitLinks(text);
  expect(pieces.flatMap((piece) => (typeof piece === "string" ? [] : piece.href))).toEqual(hrefs);
  expect(pieces.map((piece) => (typeof piece === "string" ? piece : piece.text)).join("")).toBe(text);
});
