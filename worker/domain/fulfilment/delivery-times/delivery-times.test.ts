import { expect, test } from "vitest";
import { setPaused, setRoute } from "#domain/fulfilment/delivery";
import { recover, resumeWork } from "#domain/office/recovery";
import { setClosedNow } from "#domain/selling/hours";
import { getLot, getReceipt, moveOrder, placeOrders } from "#domain/selling/orders";
import { openDelivery } from "#tests/open-delivery";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { hourMs, minuteMs } from "#values/dates";
import { shownStatus } from "#values/outcomes";
import { orderNotices, waitNotices } from "./notices";
import { getDeliveryOutlook } from "./outlook";
import { deliveryTimesNews, sweepDeliveryTimes } from "./sweep";

/** A shop whose last four MTN orders each took 30 seconds. */
async function openQuickShop() {
  const t = await openDelivery();
  const { shop, buyer, clock } = t;
  let receivers = 0;
  async function send() {
    const order = await t.buy(buyer, { receiver: `02400001${10 + receivers++}` });
    await t.runJobs();
    return order;
  }
  for (let sent = 0; sent < 4; sent++) {
    await send();
    await t.pass(30_000);
  }
  const receipt = async ({ reference }) => succeeded(await getReceipt(shop, buyer, reference)).order;
  return {
    ...t,
    send,
    receipt,
    async sweepAfter(ms: number) {
      clock.now += ms;
      await sweepDeliveryTimes(shop);
    },
    shown: async (network = "MTN") =>
      (await t.api.get("/product")).body.find((product) => product.network === network).delivery,
    told: async (order) =>
      orderNotices(await getDeliveryOutlook(shop), [await receipt(order)]).map(({ message }) => message),
  };
}

test("anyone can read a network's usual time, and nothing is said of one with no orders", async () => {
  const t = await openQuickShop();
  const message = "MTN deliveries usually take under a minute.";
  expect(await t.shown()).toEqual({ state: "usual", usualMinutes: 0, message });
  expect(await t.shown("Telecel")).toBeUndefined();
  succeeded(await setRoute(t.shop, t.admin, "MTN", []));
  expect(await t.shown()).toBeUndefined();
});

test("one stuck order is late by itself, three delay the network, and a delivery ends that", async () => {
  const t = await openQuickShop();
  t.supplier.holdsDeliveries = true;
  const first = await t.send();
  expect(await t.told(first)).toEqual(["MTN deliveries usually take under a minute."]);
  await t.sweepAfter(6 * minuteMs);
  expect(await t.told(first)).toEqual([
    "This order is taking longer than usual. You do not need to buy again.",
  ]);
  expect((await t.shown()).state).toBe("usual");

  for (const waitMs of [1000, 6 * minuteMs]) {
    await t.send();
    await t.sweepAfter(waitMs);
  }
  expect((await t.shown()).state).toBe("delayed");
  expect(t.news.flatMap(deliveryTimesNews.recordsIn)).toEqual(["MTN"]);

  t.supplier.holdsDeliveries = false;
  await t.send();
  await t.pass(minuteMs, 2);
  expect((await t.shown()).state).toBe("usual");
  expect(await t.told(first)).toEqual([]);
});

test("a pause shows at once, whether the owner's, a restore's or a supplier's lack of funds", async () => {
  const t = await openQuickShop();
  const { shop, admin } = t;
  succeeded(await setPaused(shop, admin, "MTN", true));
  expect((await t.shown()).state).toBe("paused");
  const order = await t.send();
  expect(await t.told(order)).toEqual([expect.stringContaining("paused. Sending starts when they resume.")]);
  succeeded(await setPaused(shop, admin, "MTN", false));
  expect((await t.shown()).state).toBe("usual");

  await recover(shop);
  expect((await t.shown()).state).toBe("paused");
  expect(shownStatus(await t.receipt(order))).toBe("sending");
  succeeded(await resumeWork(shop, admin));

  t.supplier.balancePesewas = 0;
  await t.send();
  expect((await t.shown()).state).toBe("paused");
  succeeded(await setRoute(shop, admin, "MTN", ["datamart", "hubnet"]));
  expect((await t.shown()).state).toBe("usual");
});

test("an outage is a pause only while the network has no working backup", async () => {
  const t = await openQuickShop();
  t.supplier.failsPurchases = true;
  const unknown = await t.send();
  await t.send();
  await t.send();
  expect((await t.shown()).state).toBe("paused");
  expect(await t.told(unknown)).toEqual([expect.stringContaining("What was already sent may arrive late.")]);

  succeeded(await setRoute(t.shop, t.admin, "MTN", ["datamart", "hubnet"]));
  await t.sweepAfter(6 * minuteMs);
  expect((await t.shown()).state).toBe("usual");
});

test("a closed shop has only its own notice, and the night's orders do not delay the morning", async () => {
  const t = await openQuickShop();
  succeeded(await setClosedNow(t.shop, t.admin, true));
  const placed = [];
  for (let buyers = 0; buyers < 3; buyers++) {
    await t.sweepAfter(minuteMs);
    placed.push(await t.buy(await t.person("Customer", { cedis: 5 })));
  }
  const own = await t.send();
  expect(await t.shown()).toBeUndefined();
  expect(await t.told(own)).toEqual([expect.stringContaining("The shop is closed.")]);
  succeeded(await setClosedNow(t.shop, t.admin, false));
  await t.sweepAfter(8 * hourMs + 5 * minuteMs);
  expect((await t.shown()).state).toBe("usual");
  expect(await t.told(own)).toEqual(["MTN deliveries usually take under a minute."]);
});

test("a network that is delivered by hand is timed from payment", async () => {
  const t = await openQuickShop();
  for (let delivered = 0; delivered < 3; delivered++) {
    const { reference } = await t.buy(t.buyer, { network: "Telecel", offer: "10GB", receiver: "0200000011" });
    t.clock.now += 20 * minuteMs;
    for (const status of ["processing", "completed"] as const)
      succeeded(await moveOrder(t.shop, t.admin, reference, { status }));
  }
  await t.sweepAfter(0);
  expect((await t.shown("Telecel")).message).toBe("Telecel deliveries usually take about 20 minutes.");
});

test("an agent's queue delays nobody else, and its size adds nothing to a sweep", async () => {
  const t = await openQuickShop();
  const agent = await t.person("Agent", { cedis: 5000 });
  const { orders } = succeeded(await placeOrders(t.shop, agent, { lines: Array(500).fill(oneGb) }));
  for (let singles = 0; singles < 30; singles++) {
    t.clock.now += 100;
    await t.buy(agent);
  }
  const busy = await t.database.measure(() => t.sweepAfter(10 * minuteMs));
  expect((await t.shown()).state).toBe("usual");
  expect(busy.rowsRead).toBeLessThan(300);
  expect(busy.rowsWritten).toBe(0);

  const { open } = succeeded(await getLot(t.shop, agent, orders[0].lot));
  const told = async () => waitNotices(await getDeliveryOutlook(t.shop), open).map(({ message }) => message);
  expect(await told()).toEqual([expect.stringContaining("A list goes out in turn")]);
  const idle = await t.database.measure(() => t.sweepAfter(hourMs));
  expect(await told()).toEqual([expect.stringContaining("Part of this list is taking longer than usual.")]);
  const newNumbers = { message: "2 numbers are new.", coversAll: false };
  expect(waitNotices(await getDeliveryOutlook(t.shop), open, newNumbers)).toMatchObject([
    { message: "Part of this list is taking longer than usual." },
    { message: "2 numbers are new. You do not need to buy again." },
  ]);
  expect(idle).toMatchObject({ calls: 1, rowsWritten: 0 });
  expect(idle.rowsRead).toBeLessThan(50);
});
