import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { moveOrder, refundOrder } from "#domain/selling/orders";
import { funds, openDelivery } from "#tests/open-delivery";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { sandboxValues } from "../../../../../sandbox/settings";
import { api } from "../../../../api/app";
import { retryOrders } from "../handling/actions";
import { reportProgress } from "./take-webhook";

const suppliers = ["datamart", "hubnet"] as const;

test.each(suppliers)("%s's webhook completes an order once, though it comes twice", async (name) => {
  const t = await openDelivery(name);
  t.supplier.faults.set("repeat");
  const order = await t.send();
  expect(await t.current(order)).toMatchObject({ status: "processing" });
  await t.pass(5000);
  const events = await t.sql("select kind from order_events order by number");
  expect(events.map(({ kind }) => kind)).toEqual(["placed", "handed_over", "processing", "completed"]);
  await t.expectBalancedBooks();
});

test.each(suppliers)("a late failure of an old attempt at %s does not move the order", async (name) => {
  const t = await openDelivery(name);
  const order = await t.send();
  const [first] = t.supplier.bought;
  await t.supplier.setStatus(first, "failed");
  await t.runJobs();
  expect(await t.current(order)).toMatchObject({ status: "processing", holderKind: null });
  expect(await t.causes()).toEqual(["supplier_refused"]);
  succeeded(await retryOrders(t.shop, t.admin, [order.reference]));
  await t.runJobs();
  await t.supplier.setStatus(first, "failed");
  await t.runJobs();
  expect(await t.current(order)).toMatchObject({ holderId: `${order.reference}-2` });
  await t.pass(5000);
  await t.supplier.setStatus(first, "refunded");
  await t.runJobs();
  expect(await t.current(order)).toMatchObject({ status: "completed", isRefunded: false });
  expect(await t.causes()).toEqual([]);
  await t.expectBalancedBooks();
});

test.each(suppliers)(
  "after completion at %s, pending is ignored and failed goes to an admin",
  async (name) => {
    const t = await openDelivery(name);
    const order = await t.send();
    await t.pass(5000);
    const completed = await t.current(order);
    for (const [status, causes] of [
      ["pending", []],
      ["failed", ["failed_after_delivery"]],
    ] as const) {
      await t.supplier.setStatus(t.supplier.bought[0], status);
      await t.runJobs();
      const undone = {
        supplier: null,
        supplierReference: null,
        expectedCostPesewas: null,
        lastEventNumber: 5,
      };
      expect(await t.current(order)).toEqual({
        ...completed,
        status: "completed",
        ...(causes.length > 0 && undone),
      });
      expect(await t.causes()).toEqual(causes);
    }
    succeeded(await refundOrder(t.shop, t.admin, order.reference, { reason: "It never arrived." }));
    expect(await t.causes()).toEqual([]);
    expect(await t.balanceOf(t.buyer)).toBe(funds);
    await t.expectBalancedBooks();
  },
);

test("a delivery after a reported failure completes the order, so that nobody buys it again", async () => {
  const t = await openDelivery();
  const order = await t.send();
  await t.supplier.setStatus(t.supplier.bought[0], "failed");
  succeeded(await retryOrders(t.shop, t.admin, [order.reference]));
  await t.supplier.setStatus(t.supplier.bought[0], "completed");
  await t.pass(minuteMs);
  expect(await t.current(order)).toMatchObject({ status: "completed" });
  expect(t.purchases()).toHaveLength(1);
  expect(await t.causes()).toEqual(["delivered_unexpectedly"]);
});

test("a delivery after a forced rejection goes to an admin", async () => {
  const t = await openDelivery();
  t.supplier.sendsWebhooks = false;
  const order = await t.send();
  succeeded(await moveOrder(t.shop, t.admin, order.reference, { status: "rejected", force: true }));
  await t.pass(minuteMs);
  expect(await t.current(order)).toMatchObject({ status: "rejected" });
  expect(await t.causes()).toEqual(["delivered_unexpectedly"]);
  await t.expectBalancedBooks();
});

test("a webhook that is unsigned, wrongly signed, without a reference or from another supplier touches no order", async () => {
  const t = await openDelivery();
  const order = await t.send();
  const before = await t.current(order);
  const secret = sandboxValues("datamart").webhookSecret;
  const post = async (path: string, orderReference: string | null, key?: string): Promise<number> => {
    const body = JSON.stringify({ event: "order.completed", data: { orderReference, status: "completed" } });
    const headers = key
      ? { "X-DataMart-Signature": createHmac("sha256", key).update(body).digest("hex") }
      : {};
    const request = new Request(`${t.shop.url}/api/webhooks/${path}`, { method: "POST", headers, body });
    return (await api.fetch(request, { shop: t.shop, requestId: "webhook" })).status;
  };
  const { reference } = t.supplier.bought[0];
  expect(await post("datamart", reference)).toBe(401);
  expect(await post("datamart", reference, "another secret")).toBe(401);
  expect(await post(`hubnet?reference=${order.reference}-1`, reference)).toBe(401);
  expect(await post("datamart", null, secret)).toBe(200);
  await reportProgress(t.shop, "hubnet", `${order.reference}-1`, "delivered", { reply: "" });
  await t.runJobs();
  expect(await t.current(order)).toEqual(before);
  expect(await post("datamart", reference, secret)).toBe(200);
  expect(await t.current(order)).toMatchObject({ status: "completed" });
});
