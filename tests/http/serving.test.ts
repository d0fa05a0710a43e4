import { expect, expectAccessible, test } from "../browser/support/fixtures";

test("an agent's page shows what is left after buying at the agent's price", async ({
  person,
  expectBalancedBooks,
}) => {
  const agent = await person("Agent", { cedis: 100 });
  await agent.api.post("/order/create", { network: "MTN", offer: "3GB", receiver: "0240000123" });

  const page = await agent.open("/home");
  await expect(page.getByText("86.60").first()).toBeVisible();
  await expectAccessible(page);
  await expectBalancedBooks();
});

test("pages, scripts and the API are compressed, as on Cloudflare", async ({ request }) => {
  const [script] = /\/assets\/[\w.-]+\.js/.exec(await (await request.get("/")).text());
  for (const path of ["/", script, "/api/product"]) {
    const response = await request.get(path);
    await expect(response).toBeOK();
    expect(response.headers()["content-encoding"], path).toMatch(/^(gzip|br)$/);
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

test("a form that holds too much is refused by the limit's name", async ({ person }) => {
  const page = await (await person("Agent")).open("/home");
  const post = async (body: string) => {
    const headers = { "Content-Type": "application/x-www-form-urlencoded" };
    const response = await page.request.post("/home/cart.data", { headers, data: body });
    return [response.status(), await response.text()];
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
