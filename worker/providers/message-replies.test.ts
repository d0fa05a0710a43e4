import { expect, test } from "vitest";
import { resend } from "./resend";
import { arkesel } from "./sms/arkesel";
import { mnotify } from "./sms/mnotify";

const account = { key: "se/cret", senderId: "My Shop", from: "shop@example.com" };
const replying =
  (status: number, body: unknown, headers = {}) =>
  async () =>
    new Response(typeof body === "string" ? body : JSON.stringify(body), { status, headers });
const email = {
  key: "k",
  to: "ama@example.com",
  subject: "Hello",
  text: "Open /a-token-of-some-length-1234",
};

test.each([
  [200, "1000", "accepted"],
  [200, "\uFEFF 1007\r\n", "accepted"],
  [200, { code: "1000" }, "accepted"],
  [200, { code: 1000 }, "accepted"],
  [200, "1002", "later"],
  [200, { status: "error", code: 1003 }, "later"],
  [200, { code: "1004" }, "refused"],
  [200, "1005", "refused"],
  [400, { code: 1012 }, "refused"],
  [200, "", "unknown"],
  [200, "<p>1000 ways to advertise</p>", "unknown"],
  [504, "Gateway Timeout", "unknown"],
  [503, "Service Unavailable", "later"],
])("mNotify's %i %j is %s", async (status, body, outcome) => {
  expect(await mnotify(account, replying(status, body)).send("0244000000", "Hi")).toMatchObject({ outcome });
});

test.each([
  [200, { status: "success", data: [{ recipient: "233244000000", id: "9b7c" }] }, "accepted"],
  [200, { status: "success", data: [{ "invalid numbers": ["233244000000"] }] }, "refused"],
  [200, { status: "success" }, "unknown"],
  [200, { status: "error", message: "No" }, "refused"],
  [200, { status: "error", message: "Insufficient balance" }, "later"],
  [402, { status: "error" }, "later"],
  [401, "Unauthorized", "refused"],
  [422, { status: "error" }, "refused"],
  [500, { status: "error" }, "unknown"],
])("Arkesel's %i %j is %s", async (status, body, outcome) => {
  expect(await arkesel(account, replying(status, body)).send("0244000000", "Hi")).toMatchObject({ outcome });
});

test.each([
  [200, { id: "49a3" }, { outcome: "accepted" }],
  [200, "<html>", { outcome: "unknown" }],
  [403, "error code: 1010", { outcome: "refused" }],
  [409, { name: "invalid_idempotent_request" }, { outcome: "refused" }],
  [409, { name: "concurrent_idempotent_requests" }, { outcome: "unknown" }],
  [429, { name: "rate_limit_exceeded" }, { outcome: "later", afterMs: 40_000 }],
  [429, { name: "daily_quota_exceeded" }, { outcome: "refused" }],
  [500, { name: "application_error" }, { outcome: "unknown" }],
])("Resend's %i %j is %j", async (status, body, answer) => {
  expect(await resend(account, replying(status, body, { "Retry-After": "40" })).send(email)).toMatchObject(
    answer,
  );
});

test("mNotify gets every value percent-encoded, and an echo of its key or of a reset token is blanked", async () => {
  const echo = async (request: Request) =>
    new Response(`${request.url} ${await request.text()}`, { status: 400 });
  expect((await mnotify(account, echo).send("0244000000", "A&B 1+1")).problem).toContain(
    "https://apps.mnotify.net/smsapi?key=…&to=233244000000&msg=A%26B%201%2B1&sender_id=My%20Shop",
  );
  expect((await resend(account, echo).send(email)).problem).toContain("Open /…");
});

test.each([
  [{ status: "success", data: { sms_balance: 120 } }, 120],
  [{ status: "success", data: { sms_balance: "0" } }, 0],
  [{ status: "error", message: "Invalid key" }, null],
])("Arkesel's balance %j is credit for %j SMS", async (body, credit) => {
  const gateway = arkesel({ key: "k1", senderId: "Shop" }, async () => Response.json(body));
  expect(await gateway.credit()).toBe(credit);
});
