import { expect, test, vi } from "vitest";
import { releaseBatch, takeBatch } from "#domain/fulfilment/batches";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { answerWith, openRoute } from "#tests/open-route";
import { succeeded } from "#tests/results";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { recordFinding } from "../handling/findings";
import { setRoute } from "../routes/routing";
import { maxSends } from "./resend-rules";

const lookUps = (t) => t.calls.filter(({ url }) => url.includes("/order-status/"));

test("an order whose upstream timed out is never sent again, though no look-up finds it", async () => {
  const t = await openRoute();
  t.supplier.upstreamTimesOut = true;
  const order = await t.send();
  t.supplier.upstreamTimesOut = false;
  await t.pass(hourMs, 3);
  expect(lookUps(t).length).toBeGreaterThan(0);
  expect(t.purchases()).toHaveLength(1);
  expect(await t.tries(order)).toEqual(["datamart unknown"]);
});

test("when that answer is lost, the resend's idempotency key draws it again and buys nothing", async () => {
  const t = await openRoute();
  t.supplier.upstreamTimesOut = true;
  t.supplier.faults.set("drop", 1);
  const order = await t.send();
  t.supplier.upstreamTimesOut = false;
  await t.pass(hourMs, 3);
  expect([t.purchases().length, t.supplier.bought.length]).toEqual([2, 1]);
  expect(await t.tries(order)).toEqual(["datamart unknown"]);
});

test("the same answer to a resend ends the resending", async () => {
  const t = await openRoute();
  const buy = answerWith(t, "datamart", "unknown", "unknown_upstream");
  await t.send();
  await t.pass(hourMs, 3);
  expect(buy).toHaveBeenCalledTimes(2);
});

test("an order is not sent again on a network where the supplier would miss the repeat", async () => {
  const t = await openRoute();
  succeeded(await setRoute(t.shop, t.admin, "Telecel", ["datamart"]));
  const buy = answerWith(t, "datamart", "unknown");
  await t.buy(t.buyer, { network: "Telecel", offer: "10GB", receiver: "0200000099" });
  await t.pass(hourMs, 3);
  expect(buy).toHaveBeenCalledTimes(1);
});

test("under another key, not finding an order proves nothing", async () => {
  const t = await openRoute();
  const buy = answerWith(t, "datamart", "unknown");
  await t.send();
  await t.sql("update attempts set account = 'another'");
  await t.pass(hourMs, 3);
  expect(buy).toHaveBeenCalledTimes(1);
  expect(await t.sql("select outcome from attempt_replies where source = 'look_up'")).toEqual([
    { outcome: "unknown" },
  ]);
});

test("an attempt that an older release left with no account is still finished", async () => {
  const t = await openRoute();
  answerWith(t, "datamart", "unknown");
  const order = await t.send();
  await t.sql("update attempts set account = null");
  await t.pass(minuteMs);
  expect(await t.tries(order)).toEqual(["datamart accepted"]);
});

test("a call that goes through after it was found not bought is noticed with no webhook", async () => {
  const t = await openRoute(["hubnet"]);
  t.supplier.sendsWebhooks = false;
  const buy = answerWith(t, "hubnet", "unknown");
  const order = await t.send();
  t.clock.now += 35_000;
  succeeded(await recordFinding(t.shop, t.admin, `${order.reference}-1`, "send_again"));
  await t.pass(minuteMs);
  await supplierOf(t.shop, "hubnet").buy(buy.mock.calls[0][0]);
  await t.pass(10 * minuteMs, 2);
  expect(await t.tries(order)).toEqual(["hubnet delivered", "hubnet delivered"]);
  expect(await t.causes()).toEqual(["delivered_unexpectedly"]);
});

test("an order that was called delivered at once is asked about twice more, and no further", async () => {
  const t = await openRoute();
  Object.assign(t.supplier, { completesAtOnce: true, sendsWebhooks: false });
  await t.send();
  const counts = [];
  for (const ms of [9 * minuteMs, minuteMs, hourMs, hourMs, dayMs]) {
    await t.pass(ms);
    counts.push(lookUps(t).length);
  }
  expect(counts).toEqual([0, 1, 1, 2, 2]);
  expect(await t.causes()).toEqual([]);
});

test("its later failure reaches an admin with no webhook", async () => {
  const t = await openRoute();
  Object.assign(t.supplier, { completesAtOnce: true, sendsWebhooks: false });
  const order = await t.send();
  await t.pass(hourMs);
  await t.supplier.setStatus(t.supplier.bought[0], "failed");
  await t.pass(hourMs);
  expect(await t.tries(order)).toEqual(["datamart reversed"]);
  expect(await t.causes()).toEqual(["failed_after_delivery"]);
});

test("a resend that is turned away for coming too fast uses up no try", async () => {
  const t = await openRoute();
  answerWith(t, "datamart", "unknown", ...Array(maxSends).fill("too_fast"));
  const order = await t.send();
  await t.pass(8 * hourMs, 8);
  expect(await t.tries(order)).toEqual(["datamart delivered"]);
});

test.each([
  ["completed", "delivered", []],
  ["failed", "failed", ["supplier_refused"]],
])(
  "an accepted order that has %s too far back to be found is asked about by a repeat",
  async (status, state, causes) => {
    const t = await openRoute(["bundleportal", "hubnet"]);
    Object.assign(t.supplier, { holdsDeliveries: true, sendsWebhooks: false });
    vi.spyOn(supplierOf(t.shop, "bundleportal"), "lookUp").mockResolvedValue({
      outcome: "out_of_reach",
      reply: "",
    });
    const order = await t.send();
    await t.pass(minuteMs);
    expect(await t.tries(order)).toEqual(["bundleportal accepted"]);
    t.supplier.bought[0].status = status;
    await t.pass(minuteMs);
    expect(await t.tries(order)).toEqual([`bundleportal ${state}`]);
    expect(await t.causes()).toEqual(causes);
    expect(t.supplier.bought).toHaveLength(1);
    await t.expectBalancedBooks();
  },
);

test("under another key, an accepted order is not asked about by a repeat", async () => {
  const t = await openRoute(["bundleportal"]);
  t.supplier.holdsDeliveries = true;
  const portal = supplierOf(t.shop, "bundleportal");
  vi.spyOn(portal, "lookUp").mockResolvedValue({ outcome: "out_of_reach", reply: "" });
  await t.send();
  await t.sql("update attempts set account = 'another'");
  await t.pass(hourMs);
  expect(t.purchases()).toHaveLength(1);
});

test("an order that its supplier turned out to have while it was in a batch goes back to that supplier", async () => {
  const t = await openRoute();
  t.supplier.holdsDeliveries = true;
  t.supplier.faults.set("drop");
  const order = await t.send();
  await t.pass(minuteMs);
  succeeded(await recordFinding(t.shop, t.admin, `${order.reference}-1`, "not_bought"));
  const batch = succeeded(await takeBatch(t.shop, t.admin, { network: "MTN" }));
  t.supplier.faults.clear();
  await t.supplier.setStatus(t.supplier.bought[0], "processing");
  succeeded(await releaseBatch(t.shop, t.admin, batch.reference));
  await t.runJobs();
  expect(await t.tries(order)).toEqual(["datamart accepted"]);
  expect(await t.current(order)).toMatchObject({ holderId: `${order.reference}-1`, supplier: "datamart" });
  await t.expectBalancedBooks();
});
