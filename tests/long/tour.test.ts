import { expect, test } from "vitest";
import { Api, send } from "#tests/http";
import { newPayer } from "#tests/payer-phone";
import { scratchFolder } from "#tests/scratch-folder";
import { withTemporaryShop } from "#tests/temporary-shop";
import { sessionCookieName } from "#values/live";
import { startShop } from "../../cli/local/start-shop";
import { DEMO_PASSWORD, DEMO_STORE } from "../../sandbox/demo/accounts";
import { signIn, signInAsAdmin } from "./support";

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
    const agentToken = await signIn(shop.url, "0240000002");
    for (const { href, pathname } of links) {
      const session = pathname.startsWith("/home/store") ? agentToken : token;
      const headers = { Cookie: `${sessionCookieName}=${session}`, Connection: "close" };
      const response = await fetch(href, { headers });
      expect(response.status, href).toBe(200);
      if (/^\/(admin|home\/store)/.test(pathname)) expect(response.url).toBe(href.split("#")[0]);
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

test("the demo's store has a history that Paystack is never asked about, and the tour goes on from it", () =>
  withTemporaryShop({ demo: "history" }, async (shop) => {
    const admin = new Api(shop.url, await signInAsAdmin(shop.url));
    const agent = new Api(shop.url, await signIn(shop.url, "0240000002"));
    const superAgent = new Api(shop.url, await signIn(shop.url, "0240000003"));
    const guest = new Api(shop.url);
    const db = await shop.database();
    const column = async (query: string) => (await db.prepare(query).raw()).flat();

    expect(await column("select slug from stores")).toEqual([DEMO_STORE.slug]);
    expect(await admin.get("/admin/store-settings")).toMatchObject({
      holdHours: 24,
      minPayout: 20,
      maxMarkupPercent: 50,
    });
    const history = await agent.get("/earnings/history?limit=200");
    expect(new Set(history.map(({ status, kind }) => status ?? kind))).toEqual(
      new Set([
        ...["awaiting_delivery", "on_hold", "available", "cancelled", "taken_back"],
        ...["commission_reversal", "earnings_move", "payout_request"],
      ]),
    );
    expect(await column("select status from payouts order by id")).toEqual(["paid", "pending"]);
    expect(await column("select state from guest_refunds order by id")).toEqual([
      "paid",
      "paid",
      "corrected",
      "offered",
    ]);
    expect((await agent.get("/sales")).bestCustomers.some(({ name }) => name !== null)).toBe(true);
    for (const table of ["payments", "guest_refunds", "payouts"])
      expect(await column(`select reference from ${table} where next_check_at is not null`)).toEqual([]);
    expect(await column("select kind from jobs where lane = 'paystack'")).toEqual([]);
    expect(await column("select cause from concerns")).toEqual(["supplier_refused"]);

    await superAgent.put("/store", { name: "My new store", slug: "my-new-store", prices: [] });
    for (const store of [undefined, DEMO_STORE.slug, "my-new-store"]) {
      const payer = newPayer(shop);
      const purchase = { network: "MTN", offer: "1GB", receiver: payer.phone, store };
      const { token } = await guest.post("/guest/checkout", purchase);
      await payer.answer("approve");
      await expect.poll(async () => (await guest.get(`/guest/order/${token}`)).status).toBe("completed");
    }

    const request = { amount: 20, phone: "0240000002", password: DEMO_PASSWORD };
    const { _id } = await agent.post("/earnings/payouts", request);
    await admin.put(`/admin/payouts/${_id}/approve`, {});
    const transfers = `${shop.sandboxUrl}/paystack/transfers`;
    const reference = `cedi-payout-${_id.toLowerCase()}`;
    await expect.poll(async () => (await send(transfers)).text()).toContain(reference);
    await send(transfers, { form: { reference, choice: "success" } });
    await expect.poll(async () => (await admin.get(`/admin/payouts/${_id}`)).status).toBe("paid");
    expect(await admin.get("/admin/books")).toMatchObject({ balanced: true, problems: [] });
  }));
