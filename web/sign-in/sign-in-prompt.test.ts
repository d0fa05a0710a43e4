import { expect, test } from "vitest";
import { destinationOf } from "../http/safe-redirect.server";
import { signInPath, signInPrompt } from "./sign-in-prompt.server";

const SHOP = "https://shop.test";
const NOW = 1000;
const ENDED = "Your session has ended. Please sign in again.";

type Visit = { method?: string; from?: string; cookie?: string };

/** Follows a request without a session to the sign-in screen. */
function turnAway(path: string, { method = "GET", from, cookie = "" }: Visit = {}) {
  const headers = { Cookie: cookie, ...(from && { Referer: new URL(from, SHOP).href }) };
  const signIn = new Request(SHOP + signInPath(new Request(SHOP + path, { method, headers })), { headers });
  return { says: signInPrompt(signIn, NOW), leadsTo: destinationOf(signIn) };
}

test.each(["/home/orders/AB12", "/admin/orders?status=pending&search=a%26b"])(
  "%s opened while signed out leads back there",
  (path) => {
    expect(turnAway(path)).toEqual({ says: "Sign in to open that page.", leadsTo: path });
  },
);

test("a first visit is told nothing of a session", () => {
  expect(turnAway("/home", { from: "/prices" })).toEqual({ says: null, leadsTo: "/home" });
});

test.each<[string, Visit, string]>([
  ["a stale cookie", { cookie: "__Host-session=stale" }, ENDED],
  ["a cookie lost before midnight", { cookie: `__Host-session_end=${NOW + 1}` }, ENDED],
  ["an open page with no cookie left", { from: "/home/cart" }, ENDED],
  [
    "a cookie dropped at midnight",
    { cookie: `__Host-session_end=${NOW}` },
    "Sessions end at midnight. Please sign in again.",
  ],
])("an ended session says so after %s", (_, visit, says) => {
  expect(turnAway("/home/topup", visit)).toEqual({ says, leadsTo: "/home/topup" });
});

test("a form posted after the end says that it did nothing, and leads to the page that it was on", () => {
  expect(turnAway("/home/cart", { method: "POST", from: "/home/topup?amount=50" })).toEqual({
    says: "Your session has ended, so your last step was not carried out. Please sign in again.",
    leadsTo: "/home/topup?amount=50",
  });
});

test("another site's page is never led back to", () => {
  const visit = { method: "POST", from: "https://other.test/home/topup" };
  expect(turnAway("/home/cart", visit).leadsTo).toBe("/home/cart");
});

test("a download leads back to a page", () => {
  expect(turnAway("/admin/export/orders?format=csv", { from: "/admin/orders" }).leadsTo).toBe(
    "/admin/orders",
  );
  expect(turnAway("/admin/export/orders").leadsTo).toBe("/admin");
  expect(turnAway("/home/lots/AB12/result").leadsTo).toBe("/home/lots/AB12");
});
