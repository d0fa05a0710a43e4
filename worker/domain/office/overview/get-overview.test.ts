import { expect, test } from "vitest";
import { getProfit } from "#domain/office/reports";
import { cancelOrder, moveOrder, refundOrder } from "#domain/selling/orders";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import type { ComparisonName } from "#values/comparisons";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { getOverview } from "./get-overview";

/** The clock starts on 4 March at 10:00. */
async function openOverview() {
  const t = await openShop();
  const { shop, admin, clock } = t;
  const buyer = await t.person("Customer", { cedis: 200 });
  const move = async ({ reference }, status) =>
    succeeded(await moveOrder(shop, admin, reference, { status }));
  return {
    ...t,
    buyer,
    move,
    overview: async (name: ComparisonName = "week") => succeeded(await getOverview(shop, admin, name)),
    async deliverAfter(ms: number) {
      const order = await t.buy(buyer);
      await move(order, "processing");
      clock.now += ms;
      await move(order, "completed");
      return order;
    },
  };
}

test.each([
  ["today", 1],
  ["week", 7],
  ["30-days", 30],
  ["this-month", 31],
] as const)("%s is held against the period before only up to the same moment", async (name, days) => {
  const { buy, buyer, clock, overview } = await openOverview();
  const start = clock.now;
  await buy(buyer);
  clock.now += 2 * hourMs;
  await buy(buyer);
  clock.now = start + days * dayMs + hourMs;
  for (let count = 0; count < 3; count++) await buy(buyer);

  const { current, previous } = await overview(name);
  expect(current.total).toMatchObject({ sold: 3, salesPesewas: 1500, profitPesewas: 300 });
  expect(previous.total).toMatchObject({ sold: 1, salesPesewas: 500, profitPesewas: 100 });
  expect(previous.slots).toHaveLength(current.slots.length);
  clock.now += hourMs;
  expect((await overview(name)).previous.total.sold).toBe(2);
});

test("a day reads the same from its orders and its totals, and agrees with Profit", async () => {
  const { shop, admin, buy, buyer, move, deliverAfter, clock, overview } = await openOverview();
  await deliverAfter(2 * minuteMs);
  const refunded = await deliverAfter(30 * minuteMs);
  succeeded(await refundOrder(shop, admin, refunded.reference, { reason: "It never came." }));
  await move(await buy(buyer), "rejected");
  succeeded(await cancelOrder(shop, buyer, (await buy(buyer)).reference));
  await buy(buyer);

  const figures = {
    sold: 2,
    salesPesewas: 1000,
    profitPesewas: 200,
    failed: 2,
    timed: 2,
    prompt: 1,
    deliveryMs: 32 * minuteMs,
  };
  expect((await overview("today")).current.total).toEqual(figures);
  expect((await overview("week")).current.total).toEqual(figures);
  expect(succeeded(await getProfit(shop, admin, {})).total).toMatchObject({
    count: 2,
    salesPesewas: 1000,
    profitPesewas: 200,
  });
  clock.now += 7 * dayMs;
  expect((await overview("week")).previous.total).toEqual(figures);
  clock.now += 25 * dayMs;
  expect((await overview("last-month")).current.total).toEqual(figures);
});

test("yesterday's slow delivery counts only once as much time has passed today", async () => {
  const { deliverAfter, clock, overview } = await openOverview();
  await deliverAfter(3 * hourMs);
  clock.now += dayMs - hourMs;
  expect((await overview("today")).previous.total).toMatchObject({ sold: 1, timed: 0 });
  clock.now += hourMs;
  expect((await overview("today")).previous.total).toMatchObject({ timed: 1, deliveryMs: 3 * hourMs });
});

test("the last days of a long month are held against all of a shorter one, and no more", async () => {
  const { buy, buyer, clock, overview } = await openOverview();
  clock.now = Date.UTC(2026, 2, 1, 8);
  await buy(buyer);
  clock.now = Date.UTC(2026, 2, 31, 12);
  expect(await overview("this-month")).toMatchObject({
    current: { total: { sold: 1 } },
    previous: { start: Date.UTC(2026, 1), end: Date.UTC(2026, 2), total: { sold: 0 } },
  });
});

test("an agent is quiet by her own habit, unless she can no longer buy", async () => {
  const { person, buy, clock, overview, sql } = await openOverview();
  const agent = () => person("Agent", { cedis: 100 });
  const [daily, weekly, banned] = [await agent(), await agent(), await agent()];
  for (let day = 0; day <= 7; day++) {
    if (day > 0) clock.now += dayMs;
    for (const buyer of day % 7 === 0 ? [daily, weekly, banned] : [daily]) await buy(buyer);
  }
  expect((await overview()).bestAgents).toMatchObject([
    { id: daily.id, count: 7, salesPesewas: 3150, profitPesewas: 350 },
    { id: weekly.id, count: 1 },
    { id: banned.id, count: 1 },
  ]);
  await sql("update users set status = 'Banned' where id = ?", banned.id);
  const quietAfter = async (days: number) => {
    clock.now += days * dayMs;
    return (await overview()).quiet.agents.map(({ id, quietDays }) => [id, quietDays]);
  };
  expect(await quietAfter(3)).toEqual([]);
  expect(await quietAfter(1)).toEqual([[daily.id, 4]]);
  expect(await quietAfter(11)).toEqual([
    [daily.id, 15],
    [weekly.id, 15],
  ]);
  expect(await quietAfter(45)).toEqual([]);
});

test("a new shop has no first order, and staff are refused", async () => {
  const { shop, person, overview } = await openOverview();
  expect(await overview()).toMatchObject({ firstOrderAt: null, bestAgents: [] });
  const staff = await person("Admin", { isOrdersOnly: true });
  expect(await getOverview(shop, staff, "week")).toMatchObject({ code: "forbidden" });
});
