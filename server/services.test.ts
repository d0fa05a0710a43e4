import { createExecutionContext, runInDurableObject, waitOnExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { createHmac } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import { resumeSupplier, setRoute } from "#domain/fulfilment/delivery";
import { lanesOf } from "#internal/kernel/outbox/job";
import { openShop } from "#tests/open-shop";
import { allJobHandlers } from "./jobs";
import { Runner, Wallet } from "./objects";
import { shopOf } from "./shop";
import { createWorker } from "./worker";

const sms = { SMS_PROVIDER: "arkesel", SMS_SENDER_ID: "Shop", SMS_API_URL: "https://sms.test" };

test("the same settings give the same shop, so no request builds an adapter", async () => {
  expect(await shopOf(env)).toBe(await shopOf(env));
});

test("a changed key takes effect on the next request", async () => {
  await openShop();
  const settings = { ...env, DATAMART_API_KEY: "key", DATAMART_WEBHOOK_SECRET: "old" };
  const worker = createWorker(async () => new Response());
  const ctx = createExecutionContext();
  async function statusWith(secret) {
    const headers = { "X-DataMart-Signature": createHmac("sha256", secret).update("{}").digest("hex") };
    const request = new Request("https://shop.test/api/webhooks/datamart", {
      method: "POST",
      headers,
      body: "{}",
    });
    return (await worker.fetch(request, settings, ctx)).status;
  }

  expect([await statusWith("old"), await statusWith("new")]).toEqual([200, 401]);
  settings.DATAMART_WEBHOOK_SECRET = "new";
  expect([await statusWith("old"), await statusWith("new")]).toEqual([401, 200]);
  await waitOnExecutionContext(ctx);
});

test("a living wallet notices that a service has been connected", async () => {
  const { shop, person, buy, sql } = await openShop({ objects: true });
  const buyer = await person("Customer", { cedis: 10 });
  const settings = { ...env, ...sms, SMS_API_KEY: "" };
  await runInDurableObject(env.WALLETS.get(env.WALLETS.newUniqueId()), async (_wallet, state) => {
    shop.wallets = new Wallet(state, settings);
    await buy(buyer);
    expect(await sql("select id from jobs where lane = 'sms'")).toHaveLength(0);
    settings.SMS_API_KEY = "key";
    await buy(buyer, { receiver: "0240000098" });
    expect(await sql("select id from jobs where lane = 'sms'")).toHaveLength(1);
  });
});

test("a living runner calls with the key as it is now", async () => {
  const { sql } = await openShop();
  const keys = [];
  const fetch = vi.spyOn(globalThis, "fetch").mockImplementation(async ({ headers }) => {
    keys.push(headers.get("X-API-Key"));
    return Response.json({ data: { balance: 1 } });
  });
  onTestFinished(() => fetch.mockRestore());
  const settings = { ...env, DATAMART_API_KEY: "old", DATAMART_API_URL: "https://supplier.test" };
  await runInDurableObject(env.RUNNERS.get(env.RUNNERS.newUniqueId()), async (_runner, state) => {
    state.storage.kv.put("role", "datamart");
    const runner = new Runner(state, settings);
    // It serves as its own pacer.
    settings.RUNNERS = { idFromName: String, get: () => runner };
    for (const key of ["old", "new"]) {
      settings.DATAMART_API_KEY = key;
      await sql(
        "insert into jobs (lane, kind, subject, run_at, created_at) values ('datamart', 'read_balance', 'datamart', ?, 1)",
        Date.now(),
      );
      await runner.status("datamart");
      await runner.alarm();
    }
  });
  expect(keys).toEqual(["old", "new"]);
});

test("every job's lane has a runner", async () => {
  const named = allJobHandlers.map(({ type }) => type.lane).filter((lane) => typeof lane === "string");
  expect(named).toContain("sms");
  expect(lanesOf(await shopOf(env))).toEqual(expect.arrayContaining([...new Set(named)]));
});

test("a name that is no supplier's is refused, and has no webhook", async () => {
  const { shop, admin, api } = await openShop();
  for (const name of ["nobody", "paystack"]) {
    expect(await setRoute(shop, admin, "MTN", [name])).toMatchObject({ ok: false, field: "supplier" });
    expect(await resumeSupplier(shop, admin, name)).toMatchObject({ ok: false, field: "supplier" });
  }
  for (const name of ["nobody", "supply"]) expect((await api.post(`/webhooks/${name}`, {})).status).toBe(404);
});
