import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { costWarning } from "#values/packages";
import { loadCatalog } from "./catalog";
import { pricePerGb } from "./price-per-gb";
import { updateProduct } from "./save-product";

test("rates price each size to the nearest pesewa, and are saved with an override as one change", async () => {
  const { shop, admin, sql } = await openShop();
  const [{ id }] = await loadCatalog(shop.db);
  const old = { priceCustomer: 9, priceAgent: 8, priceSAg: 7, cost: 6, onSale: false };
  const packages = ["500MB", "1.1GB", "10GB", "Voice"].map((offer) => ({ offer, ...old }));
  const product = succeeded(await updateProduct(shop, admin, id, { packages }));

  const rows = succeeded(
    pricePerGb(product.packages, { priceCustomer: "GH₵ 4.35", priceAgent: "4.21", priceSAg: " ", cost: "4" }),
  );
  expect(rows.map((row) => [row.priceCustomer, row.priceAgent, row.priceSAg, row.cost])).toEqual([
    ["2.18", "2.11", "7.00", "2.00"],
    ["4.79", "4.63", "7.00", "4.40"],
    ["43.50", "42.10", "7.00", "40.00"],
    ["9.00", "8.00", "7.00", "6.00"],
  ]);
  expect(pricePerGb(product.packages, { priceAgent: "0" })).toMatchObject({ field: "priceAgent" });

  rows[2].priceSAg = "41";
  const audited = (await sql("select id from audit_log")).length;
  const save = async () =>
    succeeded(await updateProduct(shop, admin, id, { packages: rows, ifRevision: product.revision }));
  await save();
  const saved = await save();
  expect(saved.revision).toBe(product.revision + 1);
  expect(saved.packages[2]).toMatchObject({
    priceCustomerPesewas: 4350,
    priceSuperAgentPesewas: 4100,
    isOnSale: false,
  });
  expect(await sql("select id from audit_log")).toHaveLength(audited + 1);
});

test("a new size is priced at the typed rate, or else like its nearest size, and goes in order", async () => {
  const { shop, admin } = await openShop();
  const [, telecel] = await loadCatalog(shop.db);
  const rows = succeeded(pricePerGb(telecel.packages, { sizes: "12, 500 mb and 5GB; 12gig", cost: "3.60" }));
  const edit = { packages: rows, ifRevision: telecel.revision };
  await updateProduct(shop, admin, telecel.id, edit);
  const { packages } = succeeded(await updateProduct(shop, admin, telecel.id, edit));
  expect(packages.map(({ offer }) => offer).join()).toBe("500MB,5GB,10GB,12GB,15GB,20GB,50GB");
  expect(packages[3]).toMatchObject({
    priceCustomerPesewas: 5544,
    priceAgentPesewas: 4968,
    costPesewas: 4320,
  });
});

test("a network with no packages needs only sizes and the customers' rate", () => {
  expect(succeeded(pricePerGb([], { sizes: "2.5", priceCustomer: "5", priceAgent: "4.50" }))).toMatchObject([
    { offer: "2.5GB", priceCustomer: "12.50", priceAgent: "11.25", priceSAg: "11.25", cost: "0.00" },
  ]);
  expect(pricePerGb([], { sizes: "1" })).toMatchObject({ field: "priceCustomer" });
  const tooMany = Array.from({ length: 101 }, (_, place) => place + 1).join();
  for (const sizes of ["500", "1-10", "0", "1TB", tooMany])
    expect(pricePerGb([], { sizes, priceCustomer: "5" })).toMatchObject({ field: "sizes" });
});

test("a price at or under the cost warns, and an unknown cost does not", () => {
  const row = { offer: "1GB", priceCustomer: "4.01", priceAgent: "4", priceSAg: "3.99" };
  expect(costWarning({ ...row, cost: "4.00" })).toBe("At or under the cost: Agent Price, Super Agent Price.");
  expect(costWarning({ ...row, cost: "3.98" })).toBeNull();
  expect(costWarning({ ...row, cost: "" })).toBeNull();
});
