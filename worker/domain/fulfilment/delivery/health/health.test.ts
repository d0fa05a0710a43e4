import { eq } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { getStoppages } from "#domain/office/dashboard";
import { applyRemedy } from "#domain/office/inbox";
import { cancelOrder, orders as ordersTable, placeOrders } from "#domain/selling/orders";
import { withGuests } from "#tests/open-guests";
import { answerWith, openRoute } from "#tests/open-route";
import { oneGb } from "#tests/open-shop";
import { atOnce, succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { claimOrder } from "../attempts/claim";
import { maxSends } from "../attempts/resend-rules";
import { listRoutes, resumeSupplier, setPaused, setRoute } from "../routes/routing";
import { maxKeptOutMs, probeEveryMs, steadyAfterMs } from "./outages";
import { buyersRefused, unknownsInARow } from "./streaks";

const notices = async (t) => succeeded(await getStoppages(t.shop, t.admin)).outages;
const outageOf = async (t) => (await t.sql("select state, relapses from supplier_outages"))[0];
const probes = (t, count) => t.pass(count * probeEveryMs, count);

/** Enough sends to mark the first supplier as down, of a kind that is never sent again. */
async function markDown(t, name = "datamart") {
  answerWith(t, name, ...Array(unknownsInARow).fill("unknown"));
  for (let count = 0; count < unknownsInARow; count++) await t.send();
  await t.sql("update attempts set is_resend_barred = 1");
}

test("an outage catches few orders, the rest go to the backup, and its return settles them all", async () => {
  const t = await openRoute();
  succeeded(await setRoute(t.shop, t.admin, "Telecel", ["hubnet", "datamart"]));
  t.supplier.faults.set("down");
  succeeded(await placeOrders(t.shop, t.buyer, { lines: Array(24).fill(oneGb) }));
  await t.pass(1);
  const caught = t.purchases().length;
  expect(caught).toBeLessThanOrEqual(8);
  expect(t.sandbox.hubnet.bought).toHaveLength(24 - caught);
  expect(await notices(t)).toEqual(["DataMart is down, MTN is going to Hubnet."]);

  await t.pass(14 * minuteMs, 4);
  expect(t.calls.filter(({ url }) => url.includes("/order-status/"))).toEqual([]);
  expect(t.purchases()).toHaveLength(caught);
  t.supplier.faults.clear();
  await probes(t, 2);
  expect(t.supplier.bought).toHaveLength(caught);
  expect(await t.sql("select reference from attempts where state = 'unknown'")).toEqual([]);
  expect(await notices(t)).toEqual([]);
  expect(await t.tries(await t.send())).toEqual(["datamart accepted"]);
  await t.expectBalancedBooks();
});

test("an outage's incident follows a change of route at once", async () => {
  const t = await openRoute(["datamart"]);
  await markDown(t);
  expect(await t.details()).toEqual(["DataMart is down, MTN orders are queueing."]);
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["datamart", "hubnet"]));
  expect(await t.details()).toEqual(["DataMart is down, MTN is going to Hubnet."]);
});

test("with no backup, orders queue, can be cancelled, and go out when it is back", async () => {
  const t = await openRoute(["datamart"]);
  await markDown(t);
  const [kept, cancelled] = [await t.send(), await t.send()];
  expect(await notices(t)).toEqual(["DataMart is down, MTN orders are queueing."]);
  expect(succeeded(await listRoutes(t.shop, t.admin))[0]).toMatchObject({ network: "MTN", isStopped: true });
  succeeded(await cancelOrder(t.shop, t.buyer, cancelled.reference));
  await probes(t, 1);
  expect([await t.tries(kept), await t.tries(cancelled)]).toEqual([["datamart accepted"], []]);
});

test("refusals on one network leave a supplier its others", async () => {
  const t = await openRoute();
  succeeded(await setRoute(t.shop, t.admin, "Telecel", ["datamart"]));
  answerWith(t, "datamart", ...Array(buyersRefused).fill("refused"));
  for (let count = 0; count < buyersRefused; count++) {
    await t.buy(await t.person("Customer", { cedis: 5 }));
    await t.runJobs();
  }
  expect(await notices(t)).toEqual(["DataMart is down for MTN, MTN is going to Hubnet."]);
  const telecel = await t.buy(t.buyer, { network: "Telecel", offer: "10GB", receiver: "0200000099" });
  expect(await t.tries(await t.send())).toEqual(["hubnet accepted"]);
  expect(await t.tries(telecel)).toEqual(["datamart accepted"]);
});

test("guests count as separate buyers, though they share one account", async () => {
  const t = withGuests(await openRoute());
  answerWith(t, "datamart", ...Array(buyersRefused).fill("refused"));
  for (let count = 0; count < buyersRefused; count++) {
    await t.guestOrder({ receiver: `024000007${count}` });
    await t.runJobs();
  }
  expect(await notices(t)).toEqual(["DataMart is down for MTN, MTN is going to Hubnet."]);
});

test("racing senders get one trial between them, and a trial that never ends is a relapse", async () => {
  const t = await openRoute(["datamart"]);
  await markDown(t);
  const { orders } = succeeded(await placeOrders(t.shop, t.buyer, { lines: Array(4).fill(oneGb) }));
  succeeded(await resumeSupplier(t.shop, t.admin, "datamart"));
  const claims = await Promise.all(
    orders.map(({ id }) => claimOrder(t.shop, "datamart", eq(ordersTable.id, id))),
  );
  expect(claims.filter(Boolean)).toHaveLength(1);
  await t.sql("update attempts set is_resend_barred = 1");
  await t.pass(minuteMs);
  expect(await outageOf(t)).toEqual({ state: "down", relapses: 1 });
  await probes(t, 2);
  expect(t.supplier.bought).toHaveLength(3);
});

test("a trial that proves nothing is followed by another", async () => {
  const t = await openRoute(["datamart"]);
  await markDown(t);
  answerWith(t, "datamart", "number_refused");
  await t.send();
  await t.send();
  await probes(t, 1);
  expect(await outageOf(t)).toEqual({ state: "up", relapses: 0 });
  expect(t.supplier.bought).toHaveLength(1);
});

test("each relapse keeps a supplier out twice as long, up to a cap", { tags: ["long"] }, async () => {
  const t = await openRoute();
  await markDown(t);
  t.supplier.failsPurchases = true;
  for (const [relapses, outMs] of [
    [0, 15_000],
    [2, 60_000],
    [12, maxKeptOutMs],
  ]) {
    await t.sql("update supplier_outages set relapses = ?", relapses);
    await t.pass(outMs - 1);
    expect(await t.tries(await t.send())).toEqual(["hubnet accepted"]);
    await t.pass(relapses === 0 ? 1 : 2 * probeEveryMs);
    expect(await t.tries(await t.send())).toEqual(["datamart unknown"]);
    expect(await outageOf(t)).toEqual({ state: "down", relapses: relapses + 1 });
    await t.sql("update attempts set is_resend_barred = 1");
  }
});

test("a supplier with no probe is tried on one order after a minute", async () => {
  const t = await openRoute(["supply", "hubnet"]);
  await markDown(t, "supply");
  await probes(t, 3);
  expect(await t.tries(await t.send())).toEqual(["hubnet accepted"]);
  await probes(t, 1);
  expect(await t.tries(await t.send())).toEqual(["supply accepted"]);
  expect(await notices(t)).toEqual([]);
});

test("an admin can try a supplier at once, from its incident", async () => {
  const t = await openRoute();
  await markDown(t);
  const request = { kind: "supplier_down", remedy: "try_now", subjects: ["datamart"] };
  await atOnce(2, () => applyRemedy(t.shop, t.admin, request));
  expect(await t.tries(await t.send())).toEqual(["datamart accepted"]);
  expect(await t.causes()).not.toContain("supplier_down");
});

test("an outage that no order comes to end leaves the list, and the next order is still its trial", async () => {
  const t = await openRoute();
  await markDown(t);
  await probes(t, 1);
  expect(await notices(t)).toEqual(["DataMart was down. The next order will show whether it is back."]);
  await t.pass(steadyAfterMs);
  expect(await t.causes()).not.toContain("supplier_down");
  expect(await t.sql("select id from jobs where kind = 'probe_supplier'")).toEqual([]);
  answerWith(t, "datamart", "unknown");
  await t.send();
  expect(await t.causes()).toContain("supplier_down");
});

test("while only purchases fail, one unknown order keeps trying, and all are settled soon after they work", async () => {
  const t = await openRoute();
  t.supplier.failsPurchases = true;
  for (let count = 0; count < unknownsInARow; count++) await t.send();
  await t.sql("update supplier_outages set relapses = 12");
  await t.pass(6 * minuteMs, 6);
  const [most, ...others] = await t.sql("select sends from attempts order by sends desc");
  expect(most.sends).toBeGreaterThan(maxSends);
  expect(others).toEqual([{ sends: 1 }, { sends: 1 }]);
  expect(await outageOf(t)).toEqual({ state: "down", relapses: 12 });
  t.supplier.failsPurchases = false;
  await probes(t, 4);
  expect(t.supplier.bought).toHaveLength(unknownsInARow);
  expect(await t.causes()).toEqual([]);
  await t.expectBalancedBooks();
});

test("orders that fail at every send do not keep a working supplier out", async () => {
  const t = await openRoute();
  const buy = answerWith(t, "datamart").mockResolvedValue({ outcome: "unknown", reply: "HTTP 500" });
  for (let count = 0; count < unknownsInARow; count++) await t.send();
  await t.pass(3 * minuteMs, 3);
  buy.mockRestore();
  expect(await t.tries(await t.send())).toEqual(["datamart accepted"]);
});

test("an outage has the package list read, so that a size which is not sold stops trying the supplier", async () => {
  const t = await openRoute();
  t.supplier.prices.set("MTN", "1GB", null);
  for (let count = 0; count < unknownsInARow; count++) await t.send();
  await probes(t, 1);
  expect(await t.tries(await t.send())).toEqual(["hubnet accepted"]);
  expect(await outageOf(t)).toEqual({ state: "ready", relapses: 0 });
});

test("a supplier whose balance alone cannot be read is in time tried with one order", async () => {
  const t = await openRoute(["datamart"]);
  vi.spyOn(supplierOf(t.shop, "datamart"), "balance").mockResolvedValue(null);
  await markDown(t);
  const order = await t.send();
  await t.pass(maxKeptOutMs - minuteMs);
  expect(await t.tries(order)).toEqual([]);
  await t.pass(minuteMs);
  expect(await t.tries(order)).toEqual(["datamart accepted"]);
  expect(await t.causes()).not.toContain("supplier_down");
});

test("a supplier that answers nothing stays listed, and is tried less and less often", {
  tags: ["long"],
}, async () => {
  const t = await openRoute();
  await markDown(t);
  t.supplier.faults.set("down");
  await t.pass(60 * minuteMs, 4);
  expect(await t.causes()).toContain("supplier_down");
  expect(await t.tries(await t.send())).toEqual(["datamart unknown"]);
  await t.pass(59 * minuteMs);
  expect(await t.tries(await t.send())).toEqual(["hubnet accepted"]);
});

test("unknown orders that waited out a long pause are sent again after it, though no new order comes", async () => {
  const t = await openRoute();
  answerWith(t, "datamart", ...Array(unknownsInARow).fill("unknown"));
  for (let count = 0; count < unknownsInARow; count++) await t.send();
  succeeded(await setPaused(t.shop, t.admin, "MTN", true));
  await t.pass(2 * steadyAfterMs, 2);
  expect(t.supplier.bought).toEqual([]);
  succeeded(await setPaused(t.shop, t.admin, "MTN", false));
  await probes(t, 2);
  expect(t.supplier.bought).toHaveLength(unknownsInARow);
});
