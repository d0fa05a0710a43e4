import { expect, test } from "vitest";
import { describeReport } from "./describe-report";

test.each([
  ["send", "refused", 'HTTP 400: {"message":"Sold out"}', "Hubnet refused the order. It said: “Sold out.”"],
  ["send", "refused", "", "Hubnet refused the order."],
  ["send", "accepted", 'HTTP 200: {"message":"0000"}', "Hubnet accepted the order."],
  ["send", "unknown", "HTTP 502: <html>", "Hubnet gave no clear answer. Its server had a fault (error 502)."],
  ["send", "unknown", "No reply within 15 s.", "Hubnet gave no clear answer. No reply within 15 s."],
  ["look_up", "not_found", 'HTTP 404: {"message":"Invalid path"}', "Looked up: Hubnet has no record of it."],
  ["webhook", "failed", "Webhook order.failed: failed", "Hubnet reported that it failed."],
  ["admin", "delivered", "Ama found that it was delivered.", "Ama found that it was delivered."],
] as const)("a %s that ends as %s with %j reads as a sentence", (source, outcome, reply, sentence) => {
  expect(describeReport("Hubnet", { source, outcome, reply })).toBe(sentence);
});
