import { expect, test } from "vitest";
import { allowBackupAtLoss, setRoute } from "#domain/fulfilment/delivery";
import { refreshPackageList } from "#domain/fulfilment/suppliers";
import { getProfit } from "#domain/office/reports";
import { getFullCatalog, updateProduct } from "#domain/selling/catalog";
import { placeOrders, refundOrder } from "#domain/selling/orders";
import { openDelivery } from "#tests/open-delivery";
import { openRoute } from "#tests/open-route";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { readChargeReviews } from "./charge-review";
import { dismissCharges, updateCosts } from "./settle-charges";
import { getSupplierPrices } from "./supplier-prices";
import { getRouteRanges } from "./what-is-sold";

/** As amounts are written, with a no-break space. */
const spaced = (text: string) => text.replaceAll("₵ ", "₵\u00a0");

/** MTN 1GB costs GH₵ 4.00 on record, and sells for 5.00, 4.50 and 4.20. */
async function openCosts() {
  const t = await openDelivery("datamart");
  const mtn = async () => succeeded(await getFullCatalog(t.shop, t.admin))[0];
  const review = async () => (await readChargeReviews(t.shop, ["datamart"]))[0];
  return {
    ...t,
    mtn,
    review,
    cost: async () => (await mtn()).packages.find(({ offer }) => offer === "1GB").costPesewas,
    incidents: () => t.sql("select cause, subject, detail from concerns order by id"),
    sendAt(chargePesewas: number) {
      t.supplier.prices.set("MTN", "1GB", chargePesewas);
      return t.send();
    },
    async editOneGb(fields: object) {
      const { id, packages } = await mtn();
      const rows = packages.map((item) => ({
        offer: item.offer,
        priceCustomer: item.priceCustomerPesewas / 100,
        priceAgent: item.priceAgentPesewas / 100,
        priceSAg: item.priceSuperAgentPesewas / 100,
        ...(item.offer === "1GB" && fields),
      }));
      return updateProduct(t.shop, t.admin, id, { packages: rows });
    },
    profit: async () => succeeded(await getProfit(t.shop, t.admin, {})),
  };
}

test("a sale that lost GH₵ 5 shows as that loss, and raises the urgent alert", async () => {
  const t = await openCosts();
  const order = await t.sendAt(1000);
  expect((await t.profit()).total).toMatchObject({ salesPesewas: 500, profitPesewas: -500 });
  const detail = "MTN 1GB: charged GH₵ 10.00; your cost is GH₵ 4.00; you sell it from GH₵ 4.20.";
  expect(await t.incidents()).toEqual([
    { cause: "sold_at_loss", subject: "datamart", detail: spaced(detail) },
  ]);

  const staff = await t.person("Admin", { isOrdersOnly: true });
  const seenBy = async ({ api }) => (await api.get(`/order/${order.reference}`)).body;
  const supplierFields = {
    supplier: "datamart",
    supplierReference: (await t.current(order)).supplierReference,
  };
  expect(await seenBy(t.admin)).toMatchObject({ ...supplierFields, cost: 10 });
  expect(await seenBy(staff)).toMatchObject(supplierFields);
  expect(await seenBy(staff)).not.toHaveProperty("cost");
  expect(JSON.stringify(await seenBy(t.buyer))).not.toMatch(/supplier|cost|datamart/i);
  await t.expectBalancedBooks();
});

test("a charge for a refunded order is shown beside the profit until the supplier returns it", async () => {
  const t = await openCosts();
  const order = await t.sendAt(410);
  await t.pass(5000);
  succeeded(await refundOrder(t.shop, t.admin, order.reference, { reason: "It never arrived." }));
  expect(await t.profit()).toMatchObject({
    total: { count: 0 },
    refundedCharges: { count: 1, costPesewas: 410 },
  });
  await t.expectBalancedBooks();
  await t.supplier.setStatus(t.supplier.bought[0], "refunded");
  await t.runJobs();
  expect((await t.profit()).refundedCharges).toEqual({ count: 0, costPesewas: 0 });
  await t.expectBalancedBooks();
});

test("a list at a new charge makes one incident, and only its first order writes for it", async () => {
  const t = await openCosts();
  await t.sendAt(400);
  expect(await t.incidents()).toEqual([]);
  t.supplier.prices.set("MTN", "1GB", 410);
  await t.sql("create table writes (n)");
  await t.sql(
    "create trigger counted after update on bundle_charges begin insert into writes values (1); end",
  );
  const lines = Array.from({ length: 8 }, (_, place) => ({ ...oneGb, receiver: `024000010${place}` }));
  succeeded(await placeOrders(t.shop, t.buyer, { lines }));
  await t.runJobs();
  const writes = await t.sql("select n from writes");
  await t.sql("drop trigger counted");
  await t.sql("drop table writes");
  expect(t.supplier.bought).toHaveLength(9);
  expect(writes).toHaveLength(1);
  expect(await t.causes()).toEqual(["cost_differs"]);
});

test("updating costs changes only the costs shown, once, and closes the incident", async () => {
  const t = await openCosts();
  const order = await t.sendAt(430);
  const [before, sold] = [await t.mtn(), await t.current(order)];
  const { changes, version } = await t.review();
  expect(changes).toMatchObject([
    { fromPesewas: 400, toPesewas: 430, warning: spaced("Above your Super Agent Price (GH₵ 4.20).") },
  ]);
  const staff = await t.person("Admin", { isOrdersOnly: true });
  expect(await updateCosts(t.shop, staff, "datamart", version)).toMatchObject({ code: "forbidden" });

  const taps = await Promise.all([1, 2].map(() => updateCosts(t.shop, t.admin, "datamart", version)));
  expect(taps.map((tap) => succeeded(tap).length).sort()).toEqual([0, 1]);
  const packages = before.packages.map((item) =>
    item.offer === "1GB" ? { ...item, costPesewas: 430 } : item,
  );
  expect(await t.mtn()).toEqual({ ...before, packages, revision: before.revision + 1 });
  expect(await t.current(order)).toEqual(sold);
  expect(await t.sql("select deed from audit_log where deed like '%charged%'")).toEqual([
    { deed: spaced("changed the product MTN as DataMart charged: 1GB Cost from GH₵ 4.00 to GH₵ 4.30") },
  ]);
  expect(await t.causes()).toEqual([]);
  await t.send();
  expect(await t.causes()).toEqual([]);
});

test("a confirmation does nothing once its figures have changed, and never undoes another edit", async () => {
  const t = await openCosts();
  await t.sendAt(410);
  const stale = await t.review();
  await t.sendAt(415);
  for (const settle of [updateCosts, dismissCharges]) {
    expect(await settle(t.shop, t.admin, "datamart", stale.version)).toMatchObject({
      code: "product_changed",
    });
  }
  expect(await t.cost()).toBe(400);

  const { version } = await t.review();
  await Promise.all([t.editOneGb({ priceCustomer: 6 }), updateCosts(t.shop, t.admin, "datamart", version)]);
  expect((await t.mtn()).packages[1]).toMatchObject({ costPesewas: 415, priceCustomerPesewas: 600 });
});

test("a loss stays open after the cost is updated, until the prices cover it", async () => {
  const t = await openCosts();
  await t.sendAt(550);
  succeeded(await updateCosts(t.shop, t.admin, "datamart", (await t.review()).version));
  await t.runJobs();
  expect(await t.causes()).toEqual(["sold_at_loss"]);
  succeeded(await t.editOneGb({ priceCustomer: 7, priceAgent: 6, priceSAg: 5.5 }));
  await t.runJobs();
  expect(await t.causes()).toEqual([]);
});

test("a dismissed difference is quiet until the charge changes or first makes a loss", async () => {
  const t = await openCosts();
  const dismiss = async () =>
    succeeded(await dismissCharges(t.shop, t.admin, "datamart", (await t.review()).version));
  await t.sendAt(410);
  await dismiss();
  await t.send();
  expect(await t.causes()).toEqual([]);
  await t.sendAt(430);
  expect(await t.causes()).toEqual(["cost_differs"]);
  await dismiss();
  await t.buy(await t.person("SuperAgent", { cedis: 10 }));
  await t.runJobs();
  expect(await t.causes()).toEqual(["sold_at_loss"]);
  await dismiss();
  await t.send();
  expect(await t.causes()).toEqual([]);
});

test("a backup's charge is reported, and never offered as the cost", async () => {
  const t = await openCosts();
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["hubnet", "datamart"]));
  t.sandbox.hubnet.faults.set("refuse", 1);
  await t.sendAt(410);
  const { differences, changes, version } = await t.review();
  expect(differences).toMatchObject([{ isBackup: true, sentence: expect.stringContaining("as a backup") }]);
  expect(changes).toEqual([]);
  expect(succeeded(await updateCosts(t.shop, t.admin, "datamart", version))).toEqual([]);
  expect(await t.cost()).toBe(400);
  expect(await t.causes()).toEqual(["cost_differs"]);
});

test("an absurd charge is reported, and reaches neither Profit nor the costs", async () => {
  const t = await openCosts();
  await t.sendAt(40_000);
  expect((await t.profit()).total).toMatchObject({ costPesewas: 400 });
  expect(await t.incidents()).toMatchObject([{ detail: expect.stringContaining("cannot be right") }]);
  expect((await t.review()).changes).toEqual([]);
});

test("a bundle is unsold only when every supplier on its route has a list that lacks it", async () => {
  const t = await openCosts();
  const ranges = async () => succeeded(await getRouteRanges(t.shop, t.admin));
  expect(await ranges()).toEqual([]);
  succeeded(await refreshPackageList(t.shop, t.admin, "datamart"));
  expect(await ranges()).toMatchObject([{ network: "MTN", unsold: ["500MB"] }]);
  const [mtn] = succeeded(await getSupplierPrices(t.shop, t.admin, "datamart")).networks;
  expect(mtn.rows.slice(0, 2)).toMatchObject([
    { offer: "500MB", listedPesewas: null },
    { offer: "1GB", listedPesewas: 400, costPesewas: 400, lowestPricePesewas: 420 },
  ]);
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["datamart", "hubnet"]));
  expect(await ranges()).toEqual([]);
});

test("a bundle that only a backup sells, for more than some buyers pay, is warned of until a loss is allowed", async () => {
  const t = await openRoute(["datamart", "bundleportal"]);
  const tooDear = async () => succeeded(await getRouteRanges(t.shop, t.admin))[0].tooDear;
  await t.list("datamart", { 2000: 9000 });
  await t.list("bundleportal", { 1000: 420, 2000: 9000 });
  expect(await tooDear()).toEqual([]);
  await t.list("bundleportal", { 1000: 421, 2000: 9000 });
  expect(await tooDear()).toEqual(["1GB"]);
  succeeded(await allowBackupAtLoss(t.shop, t.admin, true));
  expect(await tooDear()).toEqual([]);
});
