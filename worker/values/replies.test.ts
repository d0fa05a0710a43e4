import { expect, test } from "vitest";
import { rawReply, wordReply } from "./replies";

test.each([
  ['HTTP 400: {"status":"error","message":"Out of stock"}', "It said: “Out of stock.”"],
  ['DataMart: HTTP 400: { "message": "No \\"5GB\\" \\u20b5!" }', 'DataMart: “No "5GB" ₵!”'],
  ['HTTP 403: {"error":"not_allowlisted","message":"Not on the list."}', "It said: “Not on the list.”"],
  ['HTTP 400: {"message":"0000","data":{"message":"Bad number"}}', "It said: “Bad number.”"],
  ['HTTP 400: {"message":"Could not compl', "It said: “Could not compl…”"],
  ['HTTP 400: {"message":"Cut in an escape \\u20', "It said: “Cut in an escape …”"],
  ['HTTP 200: "Invalid volume"', "It said: “Invalid volume.”"],
  ["Resend refused it. HTTP 422: no such sender", "Resend refused it. It said: “no such sender.”"],
  [`HTTP 400: ${"a".repeat(600)}`, `It said: “${"a".repeat(200)}…”`],
  ['HTTP 200: {"data":{"orderStatus":"wai', "Its reply had no message."],
  ["Hubnet: HTTP 503: <html><h1>Down</h1></html>", "Hubnet: Its server had a fault (error 503)."],
  ["HTTP 404: ", "It answered with error 404, and no message."],
  ["HTTP 401:", "It refused the shop's key (error 401)."],
  ["HTTP 429", "It asked the shop to slow down (error 429)."],
  ["No reply within 15 s.", "No reply within 15 s."],
  ["", ""],
])("%s is put into words", (stored, words) => {
  expect(wordReply(stored)).toBe(words);
});

test("the raw reply is told from the shop's own words before it", () => {
  expect(rawReply("DataMart: HTTP 400: {}")).toBe("HTTP 400: {}");
  expect(rawReply("The connection failed.")).toBeUndefined();
});
