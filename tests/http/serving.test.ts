import { expect } from "vitest";
import { test } from "#tests/built-shop";
import { send } from "#tests/http";
import { insertUser } from "#tests/insert-user";

test("pages, scripts and the API are compressed, as on Cloudflare", async ({ shop }) => {
  const [script] = /\/assets\/[\w.-]+\.js/.exec(await (await send(shop.url)).text());
  for (const path of ["/", script, "/api/product"]) {
    const response = await send(`${shop.url}${path}`, { headers: { "Accept-Encoding": "gzip, br" } });
    expect(response.status, path).toBe(200);
    expect(response.headers.get("Content-Encoding"), path).toMatch(/^(gzip|br)$/);
  }
});

test("a form past 2 MB is refused even when it states no length", async ({ shop }) => {
  const response = await fetch(new URL("/?index", shop.url), {
    method: "POST",
    headers: { "Content-Type": "application/x-www-form-urlencoded", Connection: "close" },
    body: new Blob(["password=x&phone=".padEnd(2 * 1024 * 1024 + 1, "0")]).stream(),
    duplex: "half",
  });
  expect(response.status).toBe(413);
  expect(await response.text()).toContain("The limit is 2 MB.");
});

test("a form that holds too much is refused by the limit's name", async ({ shop }) => {
  const { token } = await insertUser(shop, "Agent");
  const post = async (form: string) => {
    const response = await send(`${shop.url}/home/cart.data`, { session: token, form });
    return [response.status, await response.text()];
  };
  expect(await post("a&".repeat(2500))).toEqual([413, expect.stringContaining("at most 2,500 fields")]);
  expect(await post(`key=${"1".repeat(250_001)}`)).toEqual([
    413,
    expect.stringContaining("250,000 characters"),
  ]);
  expect(await post(`intent=check&rows=[${"0,".repeat(45_000)}0]`)).toEqual([
    400,
    expect.stringContaining("at most 2,000 items"),
  ]);
});
