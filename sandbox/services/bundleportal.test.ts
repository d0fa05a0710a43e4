import { expect, test } from "vitest";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { openDelivery } from "#tests/open-delivery";
import { openShopWithServices } from "#tests/open-services";
import { bundle } from "#tests/supply-request";
import { minuteMs } from "#values/dates";
import { DELIVERY_MS, UNLISTED_NUMBER } from "./order-book";

test("an order is completed by Bundle Portal's webhook, with its reference and charge", async () => {
  const t = await openDelivery("bundleportal");
  t.supplier.prices.set("MTN", "1GB", 415);
  const order = await t.send();
  await t.pass(DELIVERY_MS);

  expect(await t.current(order)).toMatchObject({
    status: "completed",
    supplierReference: "KT-88000",
    costPesewas: 415,
  });
  await t.expectBalancedBooks();
});

test.each(["errsAfterBuying", "isBusy", "failsPurchases"])(
  "with %s and no webhook, an order is still bought once and completed",
  async (oddity) => {
    const t = await openDelivery("bundleportal");
    Object.assign(t.supplier, { [oddity]: true, sendsWebhooks: false, queuesByHand: true });
    const order = await t.send();
    expect(await t.states(order)).toEqual(["unknown"]);
    t.supplier[oddity] = false;
    await t.pass(5 * minuteMs, 10);

    expect(await t.current(order)).toMatchObject({ status: "completed" });
    expect(t.supplier.bought).toHaveLength(1);
    expect(t.calls.filter(({ body }) => /set_webhook|check_status/.test(body))).toEqual([]);
  },
);

test.each(["errsAfterBuying", "isBusy"])(
  "with %s, an order that is buried too deep to look up is settled by sending it again",
  async (oddity) => {
    const t = await openDelivery("bundleportal");
    t.supplier[oddity] = true;
    t.supplier.sendsWebhooks = false;
    const order = await t.send();
    t.supplier[oddity] = false;
    const another = { receiver: "0240000500", network: "mtn", offer: "1GB", status: "completed" };
    for (let n = 0; n < 1100; n++) t.supplier.buy({ ...another, reference: `other-${n}` }, 0);
    await t.pass(minuteMs);

    expect(await t.states(order)).toEqual([oddity === "isBusy" ? "accepted" : "delivered"]);
    expect(t.supplier.bought.filter(({ receiver }) => receiver === order.receiver)).toHaveLength(1);
  },
);

test("a number has one order open at a time, and must be on MTN's list", async () => {
  const { shop, sandbox, pass } = await openShopWithServices();
  const supplier = supplierOf(shop, "bundleportal");
  const buy = async (more = {}) => (await supplier?.buy({ ...bundle, ...more }))?.outcome;

  expect([await buy(), await buy(), await buy({ reference: "B-1" })]).toEqual([
    "accepted",
    "repeat",
    "number_busy",
  ]);
  sandbox.bundleportal.marksDuplicatesInData = true;
  expect(await buy()).toBe("repeat");
  expect((await supplier?.numberCheck?.check([bundle.receiver]))?.isListed.get(bundle.receiver)).toBe(true);
  expect((await supplier?.numberCheck?.check([UNLISTED_NUMBER]))?.isListed.get(UNLISTED_NUMBER)).toBe(false);
  expect(await buy({ reference: "C-1", receiver: UNLISTED_NUMBER })).toBe("number_refused");
  expect(await buy({ reference: "D-1", sizeMb: 500 })).toBe("size_not_sold");
  await pass(DELIVERY_MS);
  expect(await buy({ reference: "B-2" })).toBe("accepted");
  expect(sandbox.bundleportal.bought).toHaveLength(2);
});
