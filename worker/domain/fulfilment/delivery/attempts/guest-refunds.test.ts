import { expect, test } from "vitest";
import { recordFinding, setRoute } from "#domain/fulfilment/delivery";
import { correctGuestOrder, takeGuestRefund } from "#domain/selling/guests";
import { openGuestRefunds } from "#tests/open-guest-refunds";
import { succeeded } from "#tests/results";
import { dayMs, minuteMs } from "#values/dates";
import type { SupplierReport } from "./attempt";
import { recordReport } from "./record-report";

/** A guest's order that DataMart has accepted, and has not delivered. */
async function withSupplier() {
  const t = await openGuestRefunds();
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["datamart"]));
  t.sandbox.datamart.holdsDeliveries = true;
  const bought = await t.guestOrder();
  await t.runJobs();
  async function report(outcome: SupplierReport["outcome"]): Promise<void> {
    await recordReport(t.shop, `${bought.order}-1`, { source: "webhook", outcome, reply: outcome });
    await t.runJobs();
  }
  return { ...t, ...bought, report };
}

test("nothing is offered while the bundle may arrive, and the offer follows its failure", async () => {
  const t = await withSupplier();
  await t.reject(t.order, true);
  expect((await t.track(t.token)).refunds).toMatchObject([{ state: null, isHeld: true }]);
  const held = { code: "may_still_deliver" };
  expect(await takeGuestRefund(t.shop, t.token)).toMatchObject(held);
  expect(await correctGuestOrder(t.shop, t.token, { receiver: "0240000088" })).toMatchObject(held);
  expect(await t.act(t.reference, "by_hand")).toMatchObject(held);
  await t.pass(4 * dayMs, 2);
  expect([t.asks(), await t.causes()]).toEqual([0, ["guest_refund"]]);
  await t.expectBalancedBooks();

  const offerEndsAt = t.clock.now + 3 * dayMs;
  await t.report("failed");
  expect((await t.track(t.token)).refunds).toMatchObject([{ state: "offered", offerEndsAt }]);
  expect(await t.causes()).toEqual([]);
});

test("a guest is not told that a bundle was not delivered while it may still arrive", async () => {
  const t = await withSupplier();
  await t.reject(t.order, true);
  await t.runJobs();
  const texts = t.sandbox.sms.sent().flatMap(({ to, text }) => (to === "0240000099" ? [text] : []));
  expect(texts).toEqual([expect.stringContaining("is being checked, and may still arrive")]);
});

test("a bundle that arrives after a forced rejection is not refunded, and an admin keeps the payment", async () => {
  const t = await withSupplier();
  await t.reject(t.order, true);
  await t.report("delivered");
  await t.pass(4 * dayMs);
  expect((await t.details(t.reference)).guestRefund).toMatchObject({
    state: "held",
    problem: expect.stringMatching(/DataMart says that it delivered/),
  });
  succeeded(await t.act(t.reference, "keep"));
  expect([t.asks(), await t.owed(), await t.shown(t.token)]).toEqual([0, 0, null]);
  expect(await t.causes()).toEqual(["delivered_unexpectedly"]);
  await t.expectBalancedBooks();
});

test("an admin may offer a held refund, and a delivery still stops it before it is sent", async () => {
  const t = await withSupplier();
  await t.reject(t.order, true);
  succeeded(await t.act(t.reference, "offer"));
  succeeded(await takeGuestRefund(t.shop, t.token));
  await t.report("delivered");
  expect([t.asks(), await t.stateOf(t.reference)]).toEqual([0, "held"]);
  await t.expectBalancedBooks();
});

test("an offer is withdrawn when a supplier turns out to have an order that was found not bought", async () => {
  const t = await withSupplier();
  t.clock.now += minuteMs;
  succeeded(await recordFinding(t.shop, t.admin, `${t.order}-1`, "not_bought"));
  await t.reject(t.order);
  expect(await t.shown(t.token)).toBe("offered");
  await t.report("accepted");
  expect(await t.stateOf(t.reference)).toBe("held");
});
