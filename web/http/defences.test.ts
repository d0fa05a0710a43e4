import { expect, test } from "vitest";
import { paystack } from "../../worker/providers/paystack/service";
import { contentPolicy } from "./content-policy.server";
import { readCookie, writeCookie } from "./cookies.server";
import { safeRedirect } from "./safe-redirect.server";

const gateway = paystack({ key: "sk_test_unused" }, () => Promise.reject(new Error("No call is expected")));
const policyAt = (path: string): string[] =>
  contentPolicy(new URL(path, "https://shop.test"), "abc", gateway).split("; ");

test("only a payment's page admits Paystack's script, and any form may lead to its checkout", () => {
  expect(policyAt("/home/payments/PAY-1?pay")).toEqual(
    expect.arrayContaining([
      "script-src 'self' 'nonce-abc' https://js.paystack.co",
      "style-src 'self' 'unsafe-inline'",
      "frame-src https://checkout.paystack.com",
      "connect-src 'self' wss://shop.test https://api.paystack.co",
    ]),
  );
  expect(policyAt("/home").filter((directive) => /paystack|unsafe/.test(directive))).toEqual([
    "form-action 'self' https://checkout.paystack.com",
  ]);
});

test("over HTTPS a cookie is bound to the host, and one that a subdomain could set is not read", () => {
  const request = (Cookie: string) => new Request("https://shop.test/", { headers: { Cookie } });
  expect(writeCookie(request(""), "session", "a", 1000)).toBe(
    "__Host-session=a; Max-Age=1; Path=/; HttpOnly; Secure; SameSite=Lax",
  );
  expect(readCookie(request("session=b; __Host-session=a"), "session")).toBe("a");
  expect(readCookie(request("session=b"), "session")).toBeUndefined();
});

test.each([
  "https://other.test",
  "//other.test",
  "/\\other.test",
  "/.//other.test",
  "/\t/other.test",
  "other",
  "/home/topup.data?_routes=routes/home",
  "/home/topup?_data=routes/home",
  "/api/user/me",
])("a redirect to %j stays on the shop's pages", (target) => {
  expect(safeRedirect(target)).toBe("/home");
});

test("a redirect to a page of the shop is kept", () => {
  expect(safeRedirect("/home/buy/mtn?offer=2GB")).toBe("/home/buy/mtn?offer=2GB");
});
