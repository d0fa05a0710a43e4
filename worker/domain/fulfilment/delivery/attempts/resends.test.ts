import { expect, test } from "vitest";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { answerWith, openRoute } from "#tests/open-route";
import { succeeded } from "#tests/results";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { setRoute } from "../routes/routing";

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
  supplierOf(t.shop, "datamart").account = "another";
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
