import { env, exports } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { openGuests } from "#tests/open-guests";
import { openShop } from "#tests/open-shop";
import { subnetOf } from "./address-limit";
import { pagePatterns, routeNamer } from "./route-pattern";

const send = (url: string, init?: RequestInit) => exports.default.fetch(url, { redirect: "manual", ...init });

test.each(["/api/health", "/api/nothing", "/api/live", "/no-page"])(
  "%s has the protective headers",
  async (path) => {
    await openShop();
    expect(Object.fromEntries((await send(`https://shop.test${path}`)).headers)).toMatchObject({
      "strict-transport-security": "max-age=31536000; includeSubDomains",
      "x-content-type-options": "nosniff",
      "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
      "cache-control": "no-store",
    });
  },
);

test("over plain HTTP a page is sent on to the shop's own address, and a call is refused", async () => {
  const headers = { "X-Forwarded-Proto": "http" };
  const page = await send("http://other.test/prices?network=mtn", { headers });
  expect([page.status, page.headers.get("Location")]).toEqual([308, "https://shop.test/prices?network=mtn"]);
  expect((await send("http://shop.test/api/product", { headers })).status).toBe(403);
});

test("an address past its limit cannot sign in, but its signed-in users and other addresses go on", async () => {
  const { admin } = await openShop({ objects: true });
  const signIn = (address: string) =>
    send("https://shop.test/api/user/login", { method: "POST", headers: { "CF-Connecting-IP": address } });

  // Polled, because a new minute may begin between using the allowance up and the call.
  await expect
    .poll(async () => {
      while ((await env.ACCOUNT_TRIES.limit({ key: "192.0.2.1" })).success);
      const { status, headers } = await signIn("192.0.2.1");
      return [status, headers.get("Retry-After")];
    })
    .toEqual([429, "60"]);
  expect((await signIn("192.0.2.2")).status).toBe(400);
  const headers = { "CF-Connecting-IP": "192.0.2.1", Authorization: `Bearer ${admin.token}` };
  expect((await send("https://shop.test/api/user/me", { headers })).status).toBe(200);
});

test("an IPv6 subscriber's addresses count as one", () => {
  expect(["2001:db8::1", "2001:db8:0:0:a:b:c:d", "2001:db8:0:1::"].map(subnetOf)).toEqual([
    "2001:db8:0:0",
    "2001:db8:0:0",
    "2001:db8:0:1",
  ]);
});

test.each([
  ["/reset-password/secret", "/reset-password/:token"],
  ["/reset-password/secret.data", "/reset-password/:token"],
  ["/reset-password/secret/more", "(no route)"],
  ["/home/buy/afa", "/home/buy/afa"],
  ["/_root.data", "/"],
])("the log calls %s %s", (path, pattern) => {
  const patterns = pagePatterns({
    root: { path: "" },
    reset: { path: "reset-password/:token", parentId: "root" },
    home: { path: "home", parentId: "root" },
    buy: { path: "buy/:network", parentId: "home" },
    afa: { path: "buy/afa", parentId: "home" },
  });
  expect(routeNamer(patterns)(path)).toBe(pattern);
});

test("a guest's token stays out of the log when a request for its order fails", async () => {
  const { checkOut, sql } = await openGuests();
  const { token } = await checkOut();
  await sql("delete from payments");
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  expect((await send(`https://shop.test/api/guest/order/${token}`)).status).toBe(500);
  const lines = logged.mock.calls.join();
  logged.mockRestore();
  expect(lines).toContain("GET /api/guest/order/:token");
  expect(lines).not.toContain(token);
});
