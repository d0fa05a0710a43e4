import { expect, test, vi } from "vitest";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { cancelOrder, moveOrder, placeOrders } from "#domain/selling/orders";
import { funds, openDelivery } from "#tests/open-delivery";
import { oneGb } from "#tests/open-shop";
import { atOnce, succeeded } from "#tests/results";
import { hourMs, minuteMs } from "#values/dates";
import { lookUpNow, retryOrders, takeByHand } from "../handling/actions";
import { getDeliveryDetails } from "../handling/delivery-details";
import { recordFinding } from "../handling/findings";
import { buyersRefused } from "../health/streaks";
import { getDeliveryOverview } from "../routes/overview";
import { resumeSupplier, setPaused, setRoute } from "../routes/routing";
import { repliesKeptMs } from "./attempt";

test("a refused order waits for an admin, whose retry uses a new reference and key", async () => {
  const t = await openDelivery();
  t.supplier.faults.set("refuse", 1);
  const order = await t.send();
  await t.pass(hourMs, 2);
  expect(await t.current(order)).toMatchObject({ status: "pending", holderKind: null });
  expect(await t.causes()).toEqual(["supplier_refused"]);
  await atOnce(2, () => retryOrders(t.shop, t.admin, [order.reference]));
  await t.pass(2 * minuteMs, 2);
  expect(await t.states(order)).toEqual(["refused", "delivered"]);
  expect(new Set(t.purchases().map(({ body }) => JSON.parse(body).ref)).size).toBe(2);
  expect(new Set(t.purchases().map(({ headers }) => headers.get("X-Idempotency-Key"))).size).toBe(2);
  expect(t.supplier.bought).toHaveLength(1);
  expect(await t.causes()).toEqual([]);
  await t.expectBalancedBooks();
});

test("a refusal is settled by another supplier, by hand, by a rejection or by a cancel", async () => {
  const t = await openDelivery();
  t.supplier.faults.set("refuse");
  const [other, hand, rejected, cancelled] = [await t.send(), await t.send(), await t.send(), await t.send()];
  expect(await t.causes()).toHaveLength(4);
  succeeded(await retryOrders(t.shop, t.admin, [other.reference], "hubnet"));
  succeeded(await takeByHand(t.shop, t.admin, [hand.reference]));
  succeeded(await moveOrder(t.shop, t.admin, rejected.reference, { status: "rejected" }));
  succeeded(await cancelOrder(t.shop, t.buyer, cancelled.reference));
  await t.runJobs();
  expect(t.sandbox.hubnet.bought).toMatchObject([{ reference: `${other.reference}-2` }]);
  expect(await t.current(hand)).toMatchObject({ status: "processing", holderKind: "person" });
  expect(await t.causes()).toEqual([]);
  await t.expectBalancedBooks();
});

test("a rejection or cancel that races the send leaves the buyer the bundle or the money, never both", async () => {
  const t = await openDelivery();
  for (let round = 0; round < 12; round++) {
    const { reference } = await t.buy(t.buyer);
    await t.runJobs(["shop"]);
    // Each round gives one side a longer head start, so that the two meet at every step.
    const after = async (trips: number, work: () => Promise<unknown>) => {
      for (let trip = 0; trip < trips; trip++) await t.sql("select 1");
      await work();
    };
    const lead = Math.floor(round / 2) - 2;
    await Promise.all([
      after(-lead, () => t.runJobs(["datamart"])),
      after(lead, () =>
        round % 2
          ? cancelOrder(t.shop, t.buyer, reference)
          : moveOrder(t.shop, t.admin, reference, { status: "rejected" }),
      ),
    ]);
    const wasBought = t.supplier.bought.some((bought) => bought.reference.includes(reference));
    expect(await t.current({ reference })).toMatchObject({ isRefunded: !wasBought });
  }
  expect(await t.balanceOf(t.buyer)).toBe(funds - 500 * t.supplier.bought.length);
  await t.expectBalancedBooks();
});

test("an order cannot be cancelled or rejected while its call is under way", async () => {
  const t = await openDelivery();
  t.supplier.faults.set("stall", 1);
  const { reference } = await t.buy(t.buyer);
  const running = t.runJobs();
  await vi.waitUntil(() => t.supplier.faults.stalled > 0, { timeout: 20_000 });
  const cancel = await cancelOrder(t.shop, t.buyer, reference);
  const rejection = await moveOrder(t.shop, t.admin, reference, { status: "rejected" });
  t.supplier.faults.clear();
  await running;
  expect([cancel, rejection]).toMatchObject([{ code: "wrong_status" }, { code: "may_still_deliver" }]);
});

test("a supplier that is out of funds holds its orders, and resumes when funded", async () => {
  const t = await openDelivery();
  t.supplier.balancePesewas = 100;
  const [first, second] = [await t.send(), await t.send()];
  await t.pass(hourMs, 3);
  expect(t.purchases()).toHaveLength(1);
  expect(await t.causes()).toEqual(["supplier_out_of_funds"]);
  const { suppliers } = succeeded(await getDeliveryOverview(t.shop, t.admin));
  expect(suppliers[0]).toMatchObject({ name: "datamart", isOutOfFunds: true, waiting: 2 });
  t.supplier.balancePesewas = 5000;
  await t.pass(2 * minuteMs, 2);
  expect([await t.states(first), await t.states(second)]).toEqual([["put_off", "delivered"], ["delivered"]]);
  expect(await t.causes()).toEqual([]);
  await t.expectBalancedBooks();
});

test("an admin can resume a supplier without waiting for its balance to be read", async () => {
  const t = await openDelivery("hubnet");
  t.supplier.balancePesewas = 0;
  const order = await t.send();
  t.supplier.balancePesewas = 5000;
  succeeded(await resumeSupplier(t.shop, t.admin, "hubnet"));
  await t.runJobs();
  expect(await t.states(order)).toEqual(["put_off", "accepted"]);
});

test("a supplier that says too fast is left alone, then sent the order as a new attempt", async () => {
  const t = await openDelivery();
  vi.spyOn(supplierOf(t.shop, "datamart"), "buy").mockResolvedValueOnce({
    outcome: "too_fast",
    reply: "HTTP 429",
  });
  const [first] = [await t.send(), await t.send()];
  expect(t.supplier.bought).toHaveLength(0);
  t.supplier.holdsDeliveries = true;
  await t.pass(6000, 2);
  expect(t.supplier.bought).toHaveLength(2);
  expect(await t.states(first)).toEqual(["put_off", "accepted"]);
  expect(await t.causes()).toEqual([]);
});

test("one buyer's refused numbers do not stop everyone's orders", async () => {
  const t = await openDelivery();
  t.supplier.faults.set("refuse", 12);
  succeeded(await placeOrders(t.shop, t.buyer, { lines: Array(12).fill(oneGb) }));
  await t.runJobs();
  expect(await t.causes()).toEqual(Array(12).fill("supplier_refused"));
  await t.send();
  expect(t.supplier.bought).toHaveLength(1);
});

test("refusals mark a supplier down in a shop where one buyer places every order", async () => {
  const t = await openDelivery();
  t.supplier.faults.set("refuse");
  succeeded(await placeOrders(t.shop, t.buyer, { lines: Array(40).fill(oneGb) }));
  await t.runJobs();
  expect((await t.causes()).filter((cause) => cause === "supplier_down")).toHaveLength(1);
  // Twenty, and those of the lot's four slices that were already on their way.
  expect(t.purchases().length).toBeLessThan(24);
});

test("repeated refusals mark a supplier down with one alert, and trying it again sends only what queued", async () => {
  const t = await openDelivery();
  t.supplier.faults.set("refuse");
  for (let count = 0; count < buyersRefused; count++) {
    await t.buy(await t.person("Customer", { cedis: 5 }));
    await t.runJobs();
  }
  const queued = await t.send();
  expect(t.purchases()).toHaveLength(buyersRefused);
  expect((await t.causes()).filter((cause) => cause === "supplier_down")).toHaveLength(1);
  const { queue } = succeeded(await getDeliveryDetails(t.shop, t.admin, queued.reference));
  expect(queue).toEqual({
    supplierLabel: "DataMart",
    routeLabels: ["DataMart"],
    reasons: ["DataMart is down. The order goes out once that ends."],
  });
  t.supplier.faults.clear();
  succeeded(await resumeSupplier(t.shop, t.admin, "datamart"));
  await t.runJobs();
  expect(t.supplier.bought).toMatchObject([{ reference: expect.stringContaining(queued.reference) }]);
  expect(await t.causes()).not.toContain("supplier_down");
});

test("choosing a supplier picks up the waiting orders, and leaves those that a person or batch holds", async () => {
  const t = await openDelivery();
  succeeded(await setRoute(t.shop, t.admin, "MTN", []));
  const [waiting, taken, batched] = [await t.send(), await t.send(), await t.send()];
  succeeded(await takeByHand(t.shop, t.admin, [taken.reference]));
  await t.sql(
    "update orders set holder_kind = 'batch', holder_id = '1' where reference = ?",
    batched.reference,
  );
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["hubnet"]));
  await t.runJobs();
  expect(t.supplier.bought).toEqual([]);
  expect(t.sandbox.hubnet.bought).toMatchObject([{ reference: `${waiting.reference}-1` }]);
  expect(await setRoute(t.shop, t.admin, "AFA Registration", ["hubnet"])).toMatchObject({
    field: "supplier",
  });
});

test("a large lot does not hold up another buyer's order, and each of its orders is bought once", async () => {
  const t = await openDelivery();
  succeeded(await placeOrders(t.shop, t.buyer, { lines: Array(30).fill(oneGb) }));
  const single = await t.buy(await t.person("Customer", { cedis: 5 }));
  await t.runJobs(["shop"]);
  await t.runJobs();
  expect(await t.states(single)).toEqual(["accepted"]);
  expect(
    t.supplier.bought
      .slice(0, 4)
      .map(({ reference }) => reference)
      .join(),
  ).toContain(single.reference);
  expect(t.purchases()).toHaveLength(31);
  expect(await t.sql("select count(distinct order_reference) as orders from attempts")).toEqual([
    { orders: 31 },
  ]);
  await t.expectBalancedBooks();
});

test("old replies are deleted, and their attempt stays", async () => {
  const t = await openDelivery();
  const old = await t.send();
  await t.pass(minuteMs);
  await t.pass(repliesKeptMs - hourMs);
  const recent = await t.send();
  const attemptOf = async ({ reference }) =>
    succeeded(await getDeliveryDetails(t.shop, t.admin, reference)).attempts[0];
  expect((await attemptOf(old)).replies).toHaveLength(2);
  await t.pass(2 * hourMs);
  expect(await attemptOf(old)).toMatchObject({ state: "delivered", replies: [] });
  expect((await attemptOf(recent)).replies).toHaveLength(2);
});

test("only an admin may see or steer delivery", async () => {
  const { shop, buyer, send } = await openDelivery();
  const { reference } = await send();
  const answers = await Promise.all([
    getDeliveryOverview(shop, buyer),
    setRoute(shop, buyer, "MTN", []),
    setPaused(shop, buyer, "MTN", true),
    resumeSupplier(shop, buyer, "datamart"),
    getDeliveryDetails(shop, buyer, reference),
    recordFinding(shop, buyer, `${reference}-1`, "not_bought"),
    ...[retryOrders, takeByHand, lookUpNow].map((action) => action(shop, buyer, [reference])),
  ]);
  for (const answer of answers) expect(answer).toMatchObject({ code: "forbidden" });
});
