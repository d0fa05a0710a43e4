import { describe, expect, test } from "vitest";
import { cancelOrder, orders, placeOrders } from "#domain/selling/orders";
import { answerWith, openRoute } from "#tests/open-route";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { hourMs, minuteMs } from "#values/dates";
import { reportProgress } from "../attempts/take-webhook";
import { retryOrders } from "../handling/actions";
import { busyWaitMs, maxBusyTries } from "./refusals";
import { allowBackupAtLoss, setPaused, setRoute } from "./routing";
import { isSendable } from "./waiting";

test.each(["refused", "size_not_sold", "number_refused"])(
  "an order that is %s goes to the backup with no admin",
  async (outcome) => {
    const t = await openRoute();
    answerWith(t, "datamart", outcome);
    const order = await t.send();
    expect(await t.tries(order)).toEqual(["datamart refused", "hubnet accepted"]);
    expect(await t.causes()).toEqual([]);
    await t.pass(hourMs);
    expect(await t.current(order)).toMatchObject({ status: "completed" });
    await t.expectBalancedBooks();
  },
);

test("an order that every supplier refuses goes to an admin, whose retry starts at the head of the route", async () => {
  const t = await openRoute();
  answerWith(t, "datamart", "refused");
  answerWith(t, "hubnet", "refused");
  const order = await t.send();
  await t.pass(hourMs);
  expect(await t.details()).toEqual([expect.stringMatching(/DataMart refused it\. Hubnet: Said refused$/)]);
  succeeded(await retryOrders(t.shop, t.admin, [order.reference]));
  await t.runJobs();
  expect(await t.tries(order)).toEqual(["datamart refused", "hubnet refused", "datamart accepted"]);
});

test("an order for which an admin chose the supplier comes back to the admin", async () => {
  const t = await openRoute();
  succeeded(await setPaused(t.shop, t.admin, "MTN", true));
  const order = await t.send();
  succeeded(await retryOrders(t.shop, t.admin, [order.reference], "hubnet"));
  await t.runJobs();
  expect(await t.tries(order)).toEqual([]);
  answerWith(t, "hubnet", "refused");
  succeeded(await setPaused(t.shop, t.admin, "MTN", false));
  await t.pass(minuteMs);
  expect(await t.tries(order)).toEqual(["hubnet refused"]);
  expect(await t.causes()).toEqual(["supplier_refused"]);
});

test("an order that fails after it was accepted goes to an admin, and not to the backup", async () => {
  const t = await openRoute();
  t.supplier.failsDeliveries = true;
  const order = await t.send();
  await t.pass(hourMs, 2);
  expect(await t.tries(order)).toEqual(["datamart failed"]);
  expect(await t.causes()).toEqual(["supplier_refused"]);
});

test.each([
  ["unknown_upstream", ["datamart unknown"]],
  ["too_fast", ["datamart put_off", "datamart delivered"]],
])("a reply of %s does not pass the order on", async (outcome, tries) => {
  const t = await openRoute();
  answerWith(t, "datamart", outcome);
  const order = await t.send();
  await t.pass(hourMs, 4);
  expect(await t.tries(order)).toEqual(tries);
});

test("a supplier that is out of funds is passed over until it is funded", async () => {
  const t = await openRoute();
  t.supplier.balancePesewas = 0;
  const [first, second] = [await t.send(), await t.send()];
  t.supplier.balancePesewas = 5000;
  await t.pass(1);
  expect([await t.tries(first), await t.tries(second), await t.tries(await t.send())]).toEqual([
    ["datamart put_off", "hubnet accepted"],
    ["hubnet accepted"],
    ["datamart accepted"],
  ]);
});

describe("by the suppliers' package lists", () => {
  test("an order skips a supplier that lacks its size", async () => {
    const t = await openRoute();
    await t.list("datamart", { 2000: 800 });
    expect(await t.tries(await t.send())).toEqual(["hubnet accepted"]);
  });

  test("an order that none sells goes to an admin with the reason, and stays there until the route changes", async () => {
    const t = await openRoute(["datamart"]);
    await t.list("datamart", { 2000: 800 });
    const order = await t.send();
    expect(await t.causes()).toEqual(["no_supplier"]);
    expect(await t.details()).toEqual([expect.stringContaining("DataMart does not sell this size.")]);
    succeeded(await retryOrders(t.shop, t.admin, [order.reference]));
    expect(await t.causes()).toEqual(["no_supplier"]);
    await t.list("datamart", { 1000: 400 });
    await t.pass(minuteMs);
    expect(await t.tries(order)).toEqual([]);
    succeeded(await setRoute(t.shop, t.admin, "MTN", ["hubnet"]));
    await t.runJobs();
    expect(await t.tries(order)).toEqual(["hubnet accepted"]);
    expect(await t.causes()).toEqual([]);
  });

  test("a backup that costs more than the buyer paid is used only once the owner allows it", async () => {
    const t = await openRoute();
    await t.list("datamart", { 2000: 800 });
    await t.list("hubnet", { 1000: 501 });
    const [order, cancelled] = [await t.send(), await t.send()];
    succeeded(await cancelOrder(t.shop, t.buyer, cancelled.reference));
    expect(await t.details()).toEqual([expect.stringContaining("Hubnet charges more than the buyer paid.")]);
    succeeded(await allowBackupAtLoss(t.shop, t.admin, true));
    await t.runJobs();
    expect(await t.tries(order)).toEqual(["hubnet accepted"]);
  });

  test("the first supplier is used at any price, and a backup at the price paid", async () => {
    const t = await openRoute();
    await t.list("datamart", { 1000: 900 });
    await t.list("hubnet", { 1000: 500 });
    answerWith(t, "datamart", "refused");
    expect(await t.tries(await t.send())).toEqual(["datamart refused", "hubnet accepted"]);
  });

  test("an order queues for a supplier that is out of funds, rather than go to a backup at a loss", async () => {
    const t = await openRoute();
    await t.list("hubnet", { 1000: 501 });
    t.supplier.balancePesewas = 0;
    const order = await t.send();
    await t.pass(minuteMs);
    expect(await t.tries(order)).toEqual(["datamart put_off"]);
    expect(await t.causes()).toEqual(["supplier_out_of_funds"]);
  });
});

test("finding where waiting orders go reads few rows for each, also when they pass to a backup", async () => {
  const t = await openRoute();
  await t.list("datamart", { 1000: 400, 2000: 800 });
  succeeded(await placeOrders(t.shop, t.buyer, { lines: Array(100).fill(oneGb) }));
  async function rowsForEach(supplier) {
    const count = async () => expect(await t.shop.db.$count(orders, isSendable(t.shop, supplier))).toBe(100);
    return (await t.database.measure(count)).rowsRead / 100;
  }
  const usual = await rowsForEach("datamart");
  await t.list("datamart", { 2000: 800 });
  const passed = await rowsForEach("hubnet");
  expect(usual).toBeLessThan(10);
  expect(passed).toBeLessThan(17);
});

describe("a busy number", () => {
  test("delays its own order, and no other of its list", async () => {
    const t = await openRoute();
    answerWith(t, "datamart", "number_busy");
    succeeded(await placeOrders(t.shop, t.buyer, { lines: Array(6).fill(oneGb) }));
    await t.pass(1);
    await t.pass(busyWaitMs - 1);
    expect(t.supplier.bought).toHaveLength(5);
    await t.pass(1);
    expect(t.supplier.bought).toHaveLength(6);
    expect(await t.causes()).toEqual([]);
  });

  test("passes on in the end", async () => {
    const t = await openRoute();
    answerWith(t, "datamart", ...Array(maxBusyTries).fill("number_busy"));
    const order = await t.send();
    await t.pass(busyWaitMs * (maxBusyTries - 1), maxBusyTries - 1);
    expect(await t.tries(order)).toEqual([
      ...Array(maxBusyTries).fill("datamart put_off"),
      "hubnet accepted",
    ]);
  });
});

describe("a late answer from a supplier that was passed over", () => {
  const answerLate = (t, order, outcome) =>
    reportProgress(t.shop, "datamart", `${order.reference}-1`, outcome, { reply: "Late" });

  test.each([
    ["accepted", "accepted_unexpectedly"],
    ["delivered", "delivered_unexpectedly"],
  ])("reaches an admin if it says %s and the backup has the order", async (outcome, cause) => {
    const t = await openRoute();
    answerWith(t, "datamart", "refused");
    await answerLate(t, await t.send(), outcome);
    expect(await t.causes()).toContain(cause);
  });

  test("takes the order back if the backup has not been sent it", async () => {
    const t = await openRoute();
    answerWith(t, "datamart", "refused");
    const order = await t.buy(t.buyer);
    await t.runJobs(["shop", "datamart"]);
    await answerLate(t, order, "accepted");
    await t.runJobs();
    expect(await t.tries(order)).toEqual(["datamart accepted"]);
  });

  test("stops the backup from being sent the order again", async () => {
    const t = await openRoute();
    answerWith(t, "datamart", "refused");
    answerWith(t, "hubnet", "unknown");
    await answerLate(t, await t.send(), "accepted");
    await t.pass(5 * minuteMs, 3);
    expect(t.sandbox.hubnet.bought).toEqual([]);
  });
});
