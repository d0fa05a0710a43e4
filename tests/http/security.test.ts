import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { test } from "#tests/built-shop";
import { Api, send } from "#tests/http";
import { insertUser } from "#tests/insert-user";
import { sessionCookieName } from "#values/live";

const redirectOf = async (shop, path, call) =>
  (await send(`${shop.url}${path}`, call)).headers.get("Location");

test("pages and actions need a session, and a form from another site is refused", async ({ shop }) => {
  const signInFor = (path) => (path === "/home" ? "/" : `/?redirect=${encodeURIComponent(path)}`);
  for (const path of ["/home", "/home/buy/mtn", "/home/topup", "/home/my-transactions", "/home/orders/1"]) {
    expect(await redirectOf(shop, path), path).toBe(signInFor(path));
  }
  const form = { amount: "50", code: "", idempotencyKey: "key" };
  for (const path of ["/home/buy/mtn", "/home/topup"]) {
    expect(await redirectOf(shop, path, { form }), path).toBe(signInFor(path));
  }

  const { token } = await insertUser(shop, "Customer");
  const headers = { "Sec-Fetch-Site": "same-site" };
  expect((await send(`${shop.url}/home/topup`, { session: token, form, headers })).status).toBe(403);
  expect(await new Api(shop.url, token).get("/recharge")).toEqual([]);
});

test("the admin's pages and forms turn away everyone else", async ({ shop }) => {
  const { id, token } = await insertUser(shop, "Agent");
  for (const path of ["/admin", "/admin/orders", "/admin/finance", "/admin/user-search?q=a"]) {
    expect(await redirectOf(shop, path), path).toMatch(/^\/\?redirect=/);
    expect(await redirectOf(shop, path, { session: token }), path).toBe("/");
  }
  const form = { intent: "adjust", userId: id, amount: "5", idempotencyKey: "key" };
  expect(await redirectOf(shop, "/admin/finance", { session: token, form })).toBe("/");
  expect(await new Api(shop.url, token).get("/user/me")).toMatchObject({ balance: 0 });
});

test("each page has a nonce of its own", async ({ shop }) => {
  const nonceOf = async () =>
    /'nonce-(\w{32})'/.exec((await send(shop.url)).headers.get("Content-Security-Policy"))[1];
  expect(await nonceOf()).not.toBe(await nonceOf());
});

test("every form refuses a post from another site", async ({ shop }) => {
  const [admin, agent] = [await insertUser(shop, "Admin"), await insertUser(shop, "Agent")];
  const paths = readdirSync("web/routes")
    .filter((file) =>
      /export (async function|const) action\b/.test(readFileSync(`web/routes/${file}`, "utf8")),
    )
    .map((file) => {
      const parts = file.split(".").slice(0, -1);
      const shown = parts.filter((part) => !part.startsWith("_")).map((part) => part.replace(/_$/, ""));
      return `/${shown.join("/").replace(/\$\w+/g, "mtn")}${parts.at(-1) === "_index" ? "?index" : ""}`;
    });
  expect(paths).toEqual(expect.arrayContaining(["/?index", "/home/buy/mtn", "/admin/users/mtn"]));

  const headers = { "Sec-Fetch-Site": "same-site" };
  for (const path of paths) {
    const { token } = path.startsWith("/home/store") ? agent : admin;
    const response = await send(`${shop.url}${path}`, { session: token, headers, form: {} });
    expect(response.status, path).toBe(403);
  }
});

test("a reset link names the shop's own address, whatever host was asked for", async ({ shop }) => {
  const [admin, user] = [await insertUser(shop, "Admin"), await insertUser(shop, "Customer")];
  // `fetch` would not send this Host.
  const post = request(`${shop.url}/admin/users/${user.id}`, {
    method: "POST",
    headers: {
      Host: "localhost",
      Cookie: `${sessionCookieName}=${admin.token}`,
      "Content-Type": "application/x-www-form-urlencoded",
    },
  });
  const [response] = await once(post.end("intent=resetLink"), "response");
  expect(await text(response)).toContain(`${shop.url}/reset-password/`);
});

test("no page that staff can open holds an amount", async ({ shop }) => {
  const [admin, buyer] = [await insertUser(shop, "Admin"), await insertUser(shop, "Customer")];
  const staff = await insertUser(shop, "Admin", { isOrdersOnly: true });
  await new Api(shop.url, admin.token).put("/user/balance", { chosenId: buyer.id, amount: 30 });
  const line = { network: "MTN", offer: "2GB", receiver: "0241234567" };
  const { reference } = await new Api(shop.url, buyer.token).post("/order/create", line);

  const amounts = /(price|cost|paid|sales|profit)Pesewas|GH₵/;
  const orders = "/admin/orders";
  for (const path of [
    "/admin",
    `${orders}?move=rejected&order=${reference}`,
    `${orders}?lot=${reference}`,
    `${orders}/${reference}?move=rejected`,
  ]) {
    const open = ({ token }) => send(`${shop.url}${path}`, { session: token });
    const response = await open(staff);
    expect(response.status, path).toBe(200);
    expect(await response.text(), path).not.toMatch(amounts);
    expect(await (await open(admin)).text(), path).toMatch(amounts);
  }
});
