import { describe, expect, test } from "vitest";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { openShopWithServices } from "#tests/open-services";
import { bundle } from "#tests/supply-request";
import { minuteMs } from "#values/dates";
import { sizeOfOffer } from "#values/sizes";
import { DEMO_PRICES } from "../demo/prices";
import { DELIVERY_MS } from "./order-book";

describe.each(["datamart", "hubnet", "bundleportal"] as const)("the adapter and stand-in for %s", (name) => {
  test("buy a reference once, charge for it and deliver it", async () => {
    const { shop, sandbox, pass } = await openShopWithServices();
    const supplier = supplierOf(shop, name);
    expect(await supplier?.lookUp?.({ ...bundle, supplierReference: null, createdAt: 0 })).toMatchObject({
      outcome: "not_found",
    });
    sandbox[name].faults.set("drop", 1);
    expect(await supplier?.buy(bundle)).toMatchObject({ outcome: "unknown" });
    expect(await supplier?.lookUp?.({ ...bundle, supplierReference: null, createdAt: 0 })).toMatchObject({
      outcome: "accepted",
    });
    await supplier?.buy(bundle);
    await pass(DELIVERY_MS);
    expect(await supplier?.lookUp?.({ ...bundle, supplierReference: null, createdAt: 0 })).toMatchObject({
      outcome: "delivered",
    });
    expect(sandbox[name].bought).toMatchObject([{ receiver: bundle.receiver, offer: "2GB" }]);
    expect(await supplier?.balance?.()).toBe(999_200);
  });

  test("tell a refusal from a lack of funds", async () => {
    const { shop, sandbox } = await openShopWithServices();
    sandbox[name].faults.set("refuse", 1);
    sandbox[name].balancePesewas = 0;
    expect(await supplierOf(shop, name)?.buy(bundle)).toMatchObject({ outcome: "refused" });
    const next = { ...bundle, reference: "ABCD2345-2" };
    expect(await supplierOf(shop, name)?.buy(next)).toMatchObject({ outcome: "out_of_funds" });
    expect(sandbox[name].bought).toEqual([]);
  });
});

test("the supply service's adapter and stand-in buy a bundle", async () => {
  const { shop, sandbox } = await openShopWithServices();
  expect(await supplierOf(shop, "supply")?.buy(bundle)).toMatchObject({ outcome: "accepted" });
  expect(sandbox.supply.bought).toMatchObject([{ reference: bundle.reference }]);
});

describe.each(["datamart", "hubnet", "bundleportal", "supply"] as const)("the stand-in for %s", (name) => {
  const nth = (n: number) => ({ ...bundle, reference: `ABCD2345-${n}`, receiver: `024000000${n}` });

  test("turns away calls past its limit until the minute ends", async () => {
    const { shop, sandbox, clock } = await openShopWithServices();
    const isLimited = async (n: number) =>
      (await supplierOf(shop, name)?.buy(nth(n)))?.isRateLimited ?? false;
    sandbox[name].callsAMinute = 2;
    expect([await isLimited(1), await isLimited(2), await isLimited(3)]).toEqual([false, false, true]);
    clock.now += minuteMs;
    expect(await isLimited(3)).toBe(false);
    expect([sandbox[name].bought.length, sandbox[name].rateLimitedCalls]).toEqual([3, 1]);
  });

  test("can fail purchases while it answers other calls", async () => {
    const { shop, sandbox } = await openShopWithServices();
    sandbox[name].failsPurchases = true;
    expect(await supplierOf(shop, name)?.buy(bundle)).toMatchObject({ outcome: "unknown" });
    expect(await supplierOf(shop, name)?.balance?.()).toBe(name === "supply" ? undefined : 1_000_000);
    expect(sandbox[name].bought).toEqual([]);
  });

  test("charges the demo's own cost for whatever it sells", async () => {
    const { prices } = (await openShopWithServices()).sandbox[name];
    const differing = Object.entries(DEMO_PRICES).flatMap(([network, rows]) =>
      rows.filter(([offer, cost]) => (prices.of(network, sizeOfOffer(offer) ?? 1000) ?? cost) !== cost),
    );
    expect(differing).toEqual([]);
  });
});

test("a supplier's page sets its switches, limit, prices and numbers, and names a bad entry", async () => {
  const { sandbox } = await openShopWithServices();
  const { datamart } = sandbox;
  const post = (path: string, form: Record<string, string>) =>
    sandbox.fetch(
      new Request(`https://sandbox.test/datamart${path}`, {
        method: "POST",
        body: new URLSearchParams(form),
      }),
    );

  await post("/switches", { upstreamFails: "on", balancePesewas: "on" });
  await post("/limit", { calls: "60" });
  await post("/price", { network: "MTN", offer: "1GB", price: "5.50" });
  await post("/price", { network: "MTN", offer: "2GB", price: "" });
  await post("/unlisted", { numbers: "0240000001, 0240000002" });
  const refused = await post("/limit", { calls: "0" });

  expect([refused.status, await refused.text()]).toEqual([
    400,
    expect.stringContaining("Enter a whole number"),
  ]);
  expect(datamart).toMatchObject({
    upstreamFails: true,
    sendsWebhooks: false,
    callsAMinute: 60,
    balancePesewas: 1_000_000,
  });
  expect([datamart.prices.of("MTN", 1000), datamart.prices.of("MTN", 2000)]).toEqual([550, undefined]);
  expect([...datamart.unlisted]).toEqual(["0240000001", "0240000002"]);
});
