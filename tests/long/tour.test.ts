import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { startShop } from "../../cli/local/start-shop";
import { DEMO_PASSWORD } from "../../sandbox/demo/accounts";
import { sessionCookieName } from "../../worker/values/live";

test.use({ extraHTTPHeaders: { Connection: "close" } });

test("the tour's links open, its work waits, and its phone is trusted after a restart", async ({
  request,
}) => {
  test.slow();
  const options = { port: 0, dataDir: mkdtempSync(join(tmpdir(), "cedi-bundles-tour-")), demo: "history" };
  let shop = await startShop(options);
  try {
    const data = { userPhone: "0240000000", password: DEMO_PASSWORD };
    const { token } = await (await request.post(`${shop.url}/api/user/login`, { data })).json();
    const headers = { Authorization: `Bearer ${token}` };
    const get = async (path: string) => (await request.get(`${shop.url}/api${path}`, { headers })).json();

    const tour = await (await request.get(shop.sandboxUrl)).text();
    const links = [...tour.matchAll(/href="([^"]+)" target/g)].map(
      ([, href]) => new URL(href, shop.sandboxUrl),
    );
    expect(links.length).toBeGreaterThan(10);
    const signedIn = { headers: { Cookie: `${sessionCookieName}=${token}` } };
    for (const { href, pathname } of links) {
      const response = await request.get(href, signedIn);
      await expect(response, href).toBeOK();
      if (pathname.startsWith("/admin")) expect(response.url()).toBe(href);
    }

    const db = await shop.database();
    const column = async (query: string) => (await db.prepare(query).raw()).flat();
    expect(await column("select cause from concerns")).toEqual(["supplier_refused"]);
    expect(await column("select status from problems")).toEqual(["open"]);
    expect(await column("select id from top_ups where status = 'pending'")).toHaveLength(2);
    expect(await column("select network from orders where status = 'pending'")).toEqual(
      expect.arrayContaining(["Telecel", "AFA Registration"]),
    );

    async function topUp(): Promise<void> {
      const { balance } = await get("/user/me");
      const { nextRechargeId: reference } = await get("/recharge/next-recharge-id");
      await request.post(`${shop.sandboxUrl}/momo/phone`, { form: { amount: "50", reference } });
      await expect.poll(async () => (await get("/user/me")).balance).toBe(balance + 50);
    }
    await topUp();
    await shop.stop();
    shop = await startShop(options);
    await topUp();
    expect(await get("/admin/books")).toMatchObject({ balanced: true, problems: [] });
  } finally {
    await shop.stop();
    rmSync(options.dataDir, { recursive: true, force: true });
  }
});
