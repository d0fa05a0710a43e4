import { expect } from "vitest";
import { test } from "#tests/built-shop";
import { Api, send } from "#tests/http";
import { insertUser } from "#tests/insert-user";
import { withTemporaryShop } from "#tests/temporary-shop";
import { noServices } from "../bench/instrumented";

async function open(shop, path, call?) {
  const response = await send(shop.url + path, call);
  const html = await response.text();
  return {
    status: response.status,
    headers: response.headers,
    html,
    title: /<h1>(.*?)<\/h1>/.exec(html)?.[1],
  };
}

/** The form as its script sends it, at the price that the page shows. */
async function formFor(shop, receiver) {
  const { html } = await open(shop, `/buy?show=confirm&network=MTN&offer=1GB&receiver=${receiver}`);
  const hidden = html.matchAll(/type="hidden" name="(\w+)" value="(.*?)"/g);
  return Object.fromEntries([...hidden].map(([, name, value]) => [name, value]));
}

test("a shared link has a preview, and the page fetches nothing but its icon", async ({ shop }) => {
  const { html } = await open(shop, "/buy");
  expect(html).toMatch(
    /og:description" name="description" content="MTN, Telecel and AirtelTigo data from GH₵\s\d/,
  );
  const image = /og:image" content="(.*?)"/.exec(html)[1];
  expect((await send(image)).headers.get("Content-Type")).toBe("image/png");
  expect(html.match(/<link [^>]*>|\ssrc=|serviceWorker/g)).toEqual([
    '<link rel="icon" href="/favicon.svg"/>',
  ]);
});

test("a tracking page is private, and its cookie goes only to the buying page", async ({ shop }) => {
  const paid = await open(shop, "/buy", { form: await formFor(shop, "0245550001") });
  expect(paid.headers.getSetCookie().at(-1)).toMatch(/^orders=.*Path=\/buy; HttpOnly/);
  const { html, headers } = await open(shop, paid.headers.get("Location"));
  expect(html).toContain('<meta name="robots" content="noindex"/>');
  expect(html).not.toContain("og:");
  expect([headers.get("Cache-Control"), headers.get("Referrer-Policy")]).toEqual(["no-store", "same-origin"]);
});

test("a changed price is asked about again, and too many prompts get a plain 429", async ({ shop }) => {
  const form = await formFor(shop, "0245550002");
  expect(await open(shop, "/buy", { form: { ...form, price: "1.00" } })).toMatchObject({
    status: 409,
    title: "Check and pay",
    html: expect.stringContaining(`name="price" value="${form.price}"`),
  });
  let answer = { status: 303, html: "" };
  for (let again = 0; again < 20 && answer.status === 303; again++)
    answer = await open(shop, "/buy", { form: { ...form, again: `${again}` } });
  expect(answer.status).toBe(429);
  expect(answer.html).toMatch(/value="0245550002".*role="alert"[^>]*>[^<]*prompts/);
});

test("a wrong link, a closed store and a bad request each get a page with its status", async ({ shop }) => {
  const agent = new Api(shop.url, (await insertUser(shop, "Agent")).token);
  await agent.put("/store", { slug: "closed-data", name: "Closed Data", prices: [], open: false });
  const closed = await open(shop, "/s/closed-data");
  expect(closed).toMatchObject({ status: 409, title: "This store is closed" });
  expect(closed.html).not.toContain('href="/buy');
  expect(await open(shop, "/s/nobody")).toMatchObject({ status: 404, title: "There is no store here" });
  expect(await open(shop, "/track/WRONG")).toMatchObject({ status: 404, title: "This link opens no order" });

  const form = await formFor(shop, "0245550003");
  const failed = { title: "That did not work" };
  const crossSite = { form, headers: { Origin: "https://elsewhere.test" } };
  expect(await open(shop, "/buy", crossSite)).toMatchObject({ status: 403, ...failed });
  const long = { form: { ...form, receiver: "0".repeat(300_000) } };
  expect(await open(shop, "/buy", long)).toMatchObject({ status: 413, ...failed });
  const damaged = { headers: { Cookie: 'orders=[["../x","y",1e99]]' } };
  expect((await open(shop, "/buy?show=orders", damaged)).html).toContain("remembers no orders");
});

test("without Paystack, nothing leads to the guest's page, which says to sign in", { tags: ["long"] }, () =>
  withTemporaryShop({ settings: noServices }, async (shop) => {
    expect(await open(shop, "/buy")).toMatchObject({ status: 409, title: "Sign in to buy" });
    for (const path of ["/", "/prices"]) expect((await open(shop, path)).html).not.toContain('href="/buy');
  }),
);

test(
  "with guests switched off, a store still sells and an earlier order still opens",
  { tags: ["long"] },
  () =>
    withTemporaryShop({}, async (shop) => {
      const apiOf = async (level) => new Api(shop.url, (await insertUser(shop, level)).token);
      await (await apiOf("Agent")).put("/store", { slug: "open-data", name: "Open Data", prices: [] });
      const paid = await open(shop, "/buy", { form: await formFor(shop, "0245550004") });
      await (await apiOf("Admin")).put("/admin/store-settings", { allowsGuests: false });

      expect(await open(shop, "/buy")).toMatchObject({ status: 403, title: "Sign in to buy" });
      for (const path of ["/", "/prices", "/s/nobody"])
        expect((await open(shop, path)).html).not.toContain('href="/buy');
      for (const path of ["/s/open-data", "/buy?show=orders", paid.headers.get("Location")])
        expect((await open(shop, path)).status).toBe(200);
    }),
);
