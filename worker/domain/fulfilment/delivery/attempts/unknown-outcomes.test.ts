import { describe, expect, test } from "vitest";
import { LocalLanes } from "#domain/fulfilment/pace";
import { supplierOf, supplierPort } from "#domain/fulfilment/suppliers";
import { applyRemedy } from "#domain/office/inbox";
import { jobHandlers } from "#domain/registry";
import { cancelOrder, moveOrder } from "#domain/selling/orders";
import { funds, openDelivery } from "#tests/open-delivery";
import { succeeded } from "#tests/results";
import { dayMs, minuteMs } from "#values/dates";
import { lookUpNow, retryOrders, takeByHand } from "../handling/actions";
import { getDeliveryDetails } from "../handling/delivery-details";
import { recordFinding } from "../handling/findings";
import { setPaused, setRoute } from "../routes/routing";
import { maxSends } from "./resend-rules";

describe.each(["datamart", "hubnet"] as const)("at %s", (name) => {
  test.each(["drop", "garble", "reword"] as const)(
    "a purchase whose reply meets a %s is looked up within a minute, bought once and not refunded",
    async (fault) => {
      const t = await openDelivery(name);
      t.supplier.sendsWebhooks = false;
      if (fault === "reword") t.supplier.reword = () => ({ result: "Your order is on its way" });
      else t.supplier.faults.set(fault, 1);
      const order = await t.send();
      expect(await t.states(order)).toEqual(["unknown"]);
      await t.pass(minuteMs);
      expect(await t.current(order)).toMatchObject({ status: "completed", isRefunded: false });
      expect(t.purchases()).toHaveLength(1);
      expect(await t.balanceOf(t.buyer)).toBe(funds - 500);
      expect(await t.causes()).toEqual([]);
      await t.expectBalancedBooks();
    },
  );

  test("a purchase that never arrived is sent again under the same reference", async () => {
    const t = await openDelivery(name);
    t.supplier.faults.set("down", 1);
    const order = await t.send();
    await t.pass(2 * minuteMs, 2);
    const [first, second] = t.purchases();
    expect(second.body).toBe(first.body);
    expect(t.supplier.bought).toHaveLength(1);
    expect(await t.states(order)).toEqual(["delivered"]);
  });

  test("an order that waits three days is never resent or failed, and an admin hears of it once", {
    tags: ["long"],
  }, async () => {
    const t = await openDelivery(name);
    t.supplier.holdsDeliveries = true;
    t.supplier.sendsWebhooks = false;
    const order = await t.send();
    await t.pass(3 * dayMs, 18);
    expect(await t.current(order)).toMatchObject({ status: "processing", holderKind: "supplier" });
    expect(await t.causes()).toEqual(["long_wait"]);
    t.supplier.holdsDeliveries = false;
    await t.pass(dayMs);
    expect(await t.current(order)).toMatchObject({ status: "completed" });
    expect(t.purchases()).toHaveLength(1);
    expect(await t.causes()).toEqual([]);
    await t.expectBalancedBooks();
  });
});

test("a long wait that was dismissed stays off the list, and the order is still followed", async () => {
  const t = await openDelivery();
  Object.assign(t.supplier, { holdsDeliveries: true, sendsWebhooks: false });
  const order = await t.send();
  await t.pass(dayMs);
  const subjects = [order.reference];
  succeeded(await applyRemedy(t.shop, t.admin, { kind: "long_wait", remedy: "dismiss", subjects }));
  await t.pass(dayMs, 2);
  expect(await t.causes()).toEqual([]);
  t.supplier.holdsDeliveries = false;
  await t.pass(dayMs);
  expect(await t.current(order)).toMatchObject({ status: "completed" });
});

test("a runner that dies mid-call is taken over, and the bundle is bought once", async () => {
  const t = await openDelivery();
  t.supplier.sendsWebhooks = false;
  const order = await t.buy(t.buyer);
  await t.runJobs(["shop"]);
  const real = supplierOf(t.shop, "datamart");
  await new Promise<void>((died) => {
    const buy = (request) => real.buy(request).then(() => new Promise<never>(() => died()));
    void new LocalLanes(jobHandlers).run(
      { ...t.shop, services: [{ name: "datamart", port: supplierPort, adapter: { ...real, buy } }] },
      "datamart",
    );
  });
  await t.pass(minuteMs);
  expect(await t.current(order)).toMatchObject({ status: "completed", isRefunded: false });
  expect(t.purchases()).toHaveLength(1);
  await t.expectBalancedBooks();
});

test.each([
  ["before", /insert into "attempts"/],
  ["after", /insert into "attempts"/],
  ["before", /insert into "attempt_replies"/],
  ["after", /insert into "attempt_replies"/],
] as const)("a database call that is dropped %s %s still buys once", async (when, statement) => {
  const t = await openDelivery();
  t.database.failNext(when, statement);
  const order = await t.send();
  await t.pass(2 * minuteMs, 2);
  expect(await t.states(order)).toEqual(["delivered"]);
  expect(t.purchases()).toHaveLength(1);
  await t.expectBalancedBooks();
});

test("the refusal of a second send is not certain, so the order stays held and goes to an admin", async () => {
  const t = await openDelivery("hubnet");
  t.supplier.faults.set("down", 1);
  const order = await t.send();
  t.supplier.faults.set("refuse");
  await t.pass(20 * minuteMs, 8);
  expect(t.purchases()).toHaveLength(maxSends);
  expect(await t.states(order)).toEqual(["unknown"]);
  expect(await t.causes()).toEqual(["supplier_unknowns"]);
  for (const action of [retryOrders, takeByHand]) {
    const { skipped } = succeeded(await action(t.shop, t.admin, [order.reference]));
    expect(skipped).toMatchObject([{ refusal: { code: "may_still_deliver" } }]);
  }
  expect(await cancelOrder(t.shop, t.buyer, order.reference)).toMatchObject({ ok: false });
});

test("nothing is sent again while the call may be in flight, in a pause, or after a forced rejection", async () => {
  const t = await openDelivery();
  t.supplier.faults.set("down", 1);
  const order = await t.send();
  succeeded(await lookUpNow(t.shop, t.admin, [order.reference]));
  await t.runJobs();
  succeeded(await setPaused(t.shop, t.admin, "MTN", true));
  await t.pass(2 * minuteMs, 2);
  expect(await t.causes()).toEqual(["supplier_unknowns"]);
  succeeded(await moveOrder(t.shop, t.admin, order.reference, { status: "rejected", force: true }));
  succeeded(await setPaused(t.shop, t.admin, "MTN", false));
  await t.pass(10 * minuteMs, 2);
  expect(t.purchases()).toHaveLength(1);
  expect(await t.causes()).toEqual([]);
  await t.expectBalancedBooks();
});

test("an order found not bought is held again when its supplier turns out to have it", async () => {
  const t = await openDelivery();
  t.supplier.holdsDeliveries = true;
  t.supplier.faults.set("drop");
  const order = await t.send();
  await t.pass(minuteMs);
  succeeded(await recordFinding(t.shop, t.admin, `${order.reference}-1`, "not_bought"));
  await t.supplier.setStatus(t.supplier.bought[0], "processing");
  expect(await t.current(order)).toMatchObject({ status: "processing", holderId: `${order.reference}-1` });
  expect(await t.causes()).toEqual([]);
});

describe("an attempt found not bought that its supplier turns out to have", () => {
  async function misjudged() {
    const t = await openDelivery();
    t.supplier.holdsDeliveries = true;
    t.supplier.faults.set("drop", 1);
    const order = await t.send();
    await t.pass(minuteMs);
    const chosen = [order.reference];
    const first = `${order.reference}-1`;
    succeeded(await recordFinding(t.shop, t.admin, first, "not_bought"));
    const report = (status) => t.supplier.setStatus(t.supplier.bought[0], status);
    return { ...t, order, chosen, first, report };
  }

  test.each([
    ["taken by hand", (t) => takeByHand(t.shop, t.admin, t.chosen)],
    ["sent elsewhere", (t) => retryOrders(t.shop, t.admin, t.chosen, "supply")],
    ["rejected", (t) => moveOrder(t.shop, t.admin, t.order.reference, { status: "rejected" })],
  ])("reaches an admin at once when the order was %s, until it fails", async (_, act) => {
    const t = await misjudged();
    succeeded(await act(t));
    await t.runJobs();
    await t.report("processing");
    expect(await t.causes()).toEqual(["accepted_unexpectedly"]);
    await t.report("failed");
    expect(await t.causes()).toEqual([]);
    await t.expectBalancedBooks();
  });

  test("gets the order back when the later attempt fails, so that it is neither resent nor refunded", async () => {
    const t = await misjudged();
    succeeded(await retryOrders(t.shop, t.admin, t.chosen, "supply"));
    await t.runJobs();
    await t.report("processing");
    const { reference } = t.order;
    succeeded(await recordFinding(t.shop, t.admin, `${reference}-2`, "not_bought"));
    expect(await t.current(t.order)).toMatchObject({ holderKind: "supplier", holderId: t.first });
    expect(await t.causes()).toEqual([]);
    await t.report("completed");
    expect(await t.current(t.order)).toMatchObject({ status: "completed" });
    expect(await t.causes()).toEqual([]);
    await t.expectBalancedBooks();
  });
});

test.each(["datamart", "hubnet"] as const)("an admin sees the reference that %s was sent", async (name) => {
  const t = await openDelivery(name);
  const order = await t.send();
  const { ref, reference } = JSON.parse(t.purchases()[0].body);
  const { attempts } = succeeded(await getDeliveryDetails(t.shop, t.admin, order.reference));
  expect(attempts).toMatchObject([{ supplierReference: ref ?? reference }]);
});

describe("at a supplier with no look-up", () => {
  test("a registration goes with its details, and waits days before an admin is told", async () => {
    const t = await openDelivery("supply");
    const network = "AFA Registration";
    const items = {
      name: "Ama Mensah",
      phone: "0240000055",
      card: "GHA-718293645-7",
      dob: "1990-03-25",
      location: "Tamale",
    };
    succeeded(await setRoute(t.shop, t.admin, network, ["supply"]));
    await t.buyer.api.post("/order/create", { network, offer: network, receiver: items.phone, items });
    await t.pass(4 * dayMs, 2);
    expect(t.purchases()).toMatchObject([{ body: expect.stringContaining(items.card) }]);
    expect(await t.causes()).toEqual([]);
    await t.pass(4 * dayMs);
    expect(await t.causes()).toEqual(["long_wait"]);
    const kept = await t.sql("select reply from attempt_replies union all select detail from concerns");
    expect(JSON.stringify(kept)).not.toMatch(/718293645|1990-03-25/);
  });

  test("an unknown outcome is never sent again, and an admin completes it", async () => {
    const t = await openDelivery("supply");
    t.supplier.faults.set("drop", 1);
    const order = await t.send();
    await t.pass(dayMs, 3);
    expect(await t.causes()).toEqual(["supplier_unknowns"]);
    succeeded(await recordFinding(t.shop, t.admin, `${order.reference}-1`, "delivered"));
    expect(await t.current(order)).toMatchObject({ status: "completed" });
    expect(t.purchases()).toHaveLength(1);
    expect(await t.causes()).toEqual([]);
    await t.expectBalancedBooks();
  });

  test("a finding of not bought frees that attempt alone, once its call has ended", async () => {
    const t = await openDelivery("supply");
    t.supplier.faults.set("down", 1);
    const order = await t.send();
    const find = () => recordFinding(t.shop, t.admin, `${order.reference}-1`, "not_bought");
    expect(await find()).toMatchObject({ code: "may_still_deliver" });
    await t.pass(minuteMs);
    succeeded(await find());
    expect(await t.causes()).toEqual(["supplier_refused"]);
    succeeded(await retryOrders(t.shop, t.admin, [order.reference]));
    await t.pass(minuteMs);
    succeeded(await find());
    expect(await t.states(order)).toEqual(["not_bought", "accepted"]);
    expect(await t.current(order)).toMatchObject({ status: "processing", holderKind: "supplier" });
  });
});
