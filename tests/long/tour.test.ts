import { expect, test } from "vitest";
import { Api, send } from "#tests/http";
import { scratchFolder } from "#tests/scratch-folder";
import { sessionCookieName } from "#values/live";
import { startShop } from "../../cli/local/start-shop";
import { signInAsAdmin } from "./support";

test("the tour's links open, its work waits, and its phone is trusted after a restart", async () => {
  const options = { port: 0, dataDir: scratchFolder(), demo: "history" };
  let shop = await startShop(options);
  try {
    const token = await signInAsAdmin(shop.url);
    const get = (path: string) => new Api(shop.url, token).get(path);

    const tour = await (await send(shop.sandboxUrl)).text();
    const links = [...tour.matchAll(/href="([^"]+)" target/g)].map(
      ([, href]) => new URL(href, shop.sandboxUrl),
    );
    expect(links.length).toBeGreaterThan(10);
    const headers = { Cookie: `${sessionCookieName}=${token}`, Connection: "close" };
    for (const { href, pathname } of links) {
      const response = await fetch(href, { headers });
      expect(response.status, href).toBe(200);
      if (pathname.startsWith("/admin")) expect(response.url).toBe(href.split("#")[0]);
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
      await send(`${shop.sandboxUrl}/momo/phone`, { form: { amount: "50", reference } });
      await expect.poll(async () => (await get("/user/me")).balance).toBe(balance + 50);
    }
    await topUp();
    await shop.stop();
    shop = await startShop(options);
    await topUp();
    expect(await get("/admin/books")).toMatchObject({ balanced: true, problems: [] });
  } finally {
    await shop.stop();
  }
});
