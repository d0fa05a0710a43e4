import { expect, test } from "vitest";
import { orderSupplierReference } from "#domain/fulfilment/suppliers";
import { getOrderDetails, getReceipt, moveOrder } from "#domain/selling/orders";
import { openDelivery } from "#tests/open-delivery";
import { succeeded } from "#tests/results";
import type { SupplierReport } from "./attempt";
import { claimOrder } from "./claim";
import { recordReport } from "./record-report";

/** An order that has been handed to DataMart, which has not yet replied. */
async function openHandedOver() {
  const t = await openDelivery("datamart");
  const order = await t.buy(t.buyer);
  const { costPesewas: cost } = await t.current(order);
  await claimOrder(t.shop, "datamart", undefined);
  return {
    ...t,
    order,
    cost,
    report: (outcome: SupplierReport["outcome"], rest: Partial<SupplierReport> = {}) =>
      recordReport(t.shop, `${order.reference}-1`, { source: "webhook", outcome, reply: "", ...rest }),
    soldCost: async () =>
      (await t.sql("select cost_pesewas from order_totals where scope = 'package'"))[0].cost_pesewas,
  };
}

const noSupplier = { supplier: null, supplierReference: null, expectedCostPesewas: null };

test("an order shows its supplier's spelling of the reference from the hand-over on", async () => {
  const t = await openHandedOver();
  const { supplier, supplierReference } = await t.current(t.order);
  expect(supplier).toBe("datamart");
  expect(supplierReference).toMatch(new RegExp(`.${t.order.reference}-1$`));
  const { timeline } = succeeded(await getOrderDetails(t.shop, t.admin, t.order.reference));
  expect(timeline.at(-1).note).toBe("Sent to DataMart.");

  const ofFirstRelease = { ...(await t.current(t.order)), supplierReference: null };
  expect(orderSupplierReference(t.shop, ofFirstRelease)).toBe(supplierReference);

  await t.report("accepted", { source: "send", supplierReference: "TEL-77" });
  expect(await t.current(t.order)).toMatchObject({ supplierReference: "TEL-77", expectedCostPesewas: null });
});

test("a charge becomes the cost whenever it is stated, even after completion", async () => {
  const t = await openHandedOver();
  await t.report("accepted");
  await t.report("accepted", { chargePesewas: t.cost + 100 });
  expect(await t.current(t.order)).toMatchObject({ costPesewas: t.cost + 100, expectedCostPesewas: t.cost });
  await t.report("delivered");
  await t.report("delivered", { chargePesewas: t.cost + 250 });
  const completed = await t.current(t.order);
  expect(completed).toMatchObject({ costPesewas: t.cost + 250, expectedCostPesewas: t.cost });
  expect(await t.soldCost()).toBe(t.cost + 250);

  await t.report("delivered", { source: "look_up", chargePesewas: t.cost + 250 });
  expect(await t.current(t.order)).toEqual(completed);
  const { timeline } = succeeded(await getReceipt(t.shop, t.buyer, t.order.reference));
  expect(timeline.map(({ kind }) => kind)).toEqual(["placed", "processing", "completed"]);
  await t.expectBalancedBooks();
});

test.each(["accepted", "delivered"] as const)("a failure after %s undoes the charge", async (outcome) => {
  const t = await openHandedOver();
  await t.report(outcome, { chargePesewas: t.cost + 100 });
  await t.report("failed", { chargePesewas: t.cost + 100 });
  expect(await t.current(t.order)).toMatchObject({ ...noSupplier, costPesewas: t.cost });
  expect(await t.soldCost()).toBe(t.cost);
  await t.expectBalancedBooks();
});

test("an order taken by hand has no supplier, unless that supplier delivers after all", async () => {
  const t = await openHandedOver();
  await t.report("unknown", { chargePesewas: t.cost + 100 });
  succeeded(await moveOrder(t.shop, t.admin, t.order.reference, { status: "processing", force: true }));
  await t.report("accepted");
  expect(await t.current(t.order)).toMatchObject({ ...noSupplier, costPesewas: t.cost });
  await t.report("delivered");
  expect(await t.current(t.order)).toMatchObject({ supplier: "datamart", costPesewas: t.cost + 100 });
  await t.expectBalancedBooks();
});

test("an absurd charge never becomes the cost, nor replaces a credible one", async () => {
  const t = await openHandedOver();
  await t.report("accepted", { chargePesewas: t.cost + 1 });
  for (const chargePesewas of [0, -t.cost, t.cost * 100, Math.round(t.cost / 100), t.cost + 0.5]) {
    await t.report("delivered", { chargePesewas });
    expect(await t.soldCost()).toBe(t.cost + 1);
  }
  expect(await t.sql("select charge_pesewas from attempts")).toEqual([{ charge_pesewas: t.cost + 1 }]);
});

test("a charge that races with a rejection leaves the books balanced", async () => {
  const t = await openHandedOver();
  await t.report("accepted");
  await Promise.all([
    t.report("accepted", { chargePesewas: t.cost + 100 }),
    moveOrder(t.shop, t.admin, t.order.reference, { status: "rejected", force: true }),
  ]);
  expect(await t.current(t.order)).toMatchObject({ status: "rejected", costPesewas: t.cost + 100 });
  await t.expectBalancedBooks();
});
