import { describe, expect, test } from "vitest";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { openShopWithServices } from "#tests/open-services";
import { bundle } from "#tests/supply-request";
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
