import { expect, test } from "vitest";
import { decideTopUp, requestTopUp } from "#domain/money/top-ups";
import { cancelOrder, moveOrders, placeOrders } from "#domain/selling/orders";
import { openShopWithServices } from "#tests/open-services";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs, hourMs, minuteMs } from "#values/dates";

async function openSmsShop(cedis = 25) {
  const opened = await openShopWithServices();
  const { shop, admin, sandbox, clock, runJobs } = opened;
  const buyer = await opened.person("Customer", { cedis });
  let receivers = 100;
  async function wait(ms = 0): Promise<void> {
    await runJobs(["sms"]);
    clock.now += ms;
    await runJobs(["sms"]);
  }
  async function move(orders, ...statuses) {
    const references = orders.map(({ reference }) => reference);
    for (const status of statuses) succeeded(await moveOrders(shop, admin, references, { status }));
  }
  return {
    ...opened,
    buyer,
    wait,
    move,
    async topUp(status) {
      const { reference } = succeeded(await requestTopUp(shop, buyer, { amount: 50 }));
      succeeded(await decideTopUp(shop, admin, reference, { status }));
      await wait();
    },
    order: () => opened.buy(buyer, { receiver: `0241000${receivers++}` }),
    cancel: async ({ reference }) => succeeded(await cancelOrder(shop, buyer, reference)),
    textsTo: ({ phone }) => sandbox.sms.sent().flatMap(({ to, text }) => (to === phone ? [text] : [])),
  };
}

test("an order that is already cancelled makes no SMS, and a list's SMS counts only what is left", async () => {
  const { shop, admin, buyer, order, cancel, wait, textsTo } = await openSmsShop();
  await cancel(await order());
  const [first] = succeeded(await placeOrders(shop, buyer, { lines: [oneGb, oneGb, oneGb] })).orders;
  await cancel(first);
  await wait(dayMs);
  expect(textsTo(admin)).toEqual([expect.stringContaining(`${first.lot}: 2 bundles, GHS 10.00`)]);
});

test.each([
  ["a second", 1000, 5],
  ["a minute", minuteMs, 9],
  ["an hour", hourMs, 14],
])(
  "40 orders that are each cancelled after %s cost a few SMS",
  { tags: ["long"] },
  async (_gap, gapMs, expected) => {
    const { admin, buyer, order, cancel, wait, textsTo, balanceOf, sql } = await openSmsShop();
    for (let count = 0; count < 40; count++) {
      const placed = await order();
      await wait(gapMs);
      await cancel(placed);
    }
    await wait(2 * dayMs);
    expect(textsTo(admin)).toHaveLength(expected);
    expect([await balanceOf(buyer), await sql("select id from jobs where lane = 'sms'")]).toEqual([2500, []]);
  },
);

test("keeping some orders open does not hide those that are cancelled", async () => {
  const { admin, order, cancel, wait, textsTo } = await openSmsShop();
  const open = [];
  for (let count = 0; count < 40; count++) {
    if (open.push(await order()) === 5) await cancel(open.shift());
    await wait(10 * minuteMs);
  }
  expect(textsTo(admin).length).toBeLessThan(15);
});

test("after many cancellations a real order is still told, others are told at once, and a delivery wipes the slate", async () => {
  const { admin, person, buy, order, cancel, move, wait, textsTo } = await openSmsShop();
  for (let count = 0; count < 7; count++) {
    const placed = await order();
    await wait(5 * minuteMs);
    await cancel(placed);
  }
  const [real, others] = [await order(), await buy(await person("Agent", { cedis: 5 }))];
  await wait();
  expect(textsTo(admin).slice(7)).toEqual([expect.stringContaining(others.reference)]);
  await wait(10 * minuteMs);
  expect(textsTo(admin).at(-1)).toContain(real.reference);

  await move([real], "processing", "completed");
  const next = await order();
  await wait();
  expect(textsTo(admin).at(-1)).toContain(next.reference);
});

test("a burst gives five SMS and a digest each way, which together tell of every order", async () => {
  const { admin, buyer, order, cancel, move, wait, textsTo } = await openSmsShop(200);
  const orders = [];
  for (let count = 0; count < 21; count++) orders.push(await order());
  await wait();
  expect(textsTo(admin)).toHaveLength(5);
  // The one that started the digest, which must go out without it.
  const untold = orders.filter(({ reference }) => !textsTo(admin).join().includes(reference));
  await cancel(untold[0]);
  const kept = orders.filter((one) => one !== untold[0]);
  await move(kept, "processing", "completed");
  await wait(2 * minuteMs);

  expect(textsTo(admin).slice(5)).toEqual([
    `15 new orders (15 already completed): 15 bundles, GHS 75.00. Buyer: ${buyer.phone} ${buyer.username}`,
  ]);
  expect(textsTo(buyer).slice(5)).toEqual([
    "15 more of your orders are completed: all 15 bundles delivered. Thank you.",
  ]);
});

test("someone who buys every few minutes gets an SMS of its own for each order, at once", async () => {
  const { admin, order, wait, textsTo } = await openSmsShop(100);
  for (let count = 0; count < 12; count++) {
    const { reference } = await order();
    await wait();
    expect(textsTo(admin)[count]).toContain(reference);
    await wait(3 * minuteMs);
  }
});

test("a digest that the gateway refuses goes once later, and what came meanwhile goes in another", async () => {
  const { admin, order, wait, textsTo, sandbox } = await openSmsShop(100);
  for (let count = 0; count < 8; count++) await order();
  await wait();
  sandbox.sms.faults.set("refuse", 1);
  await wait(2 * minuteMs);
  const late = await order();
  await wait(2 * minuteMs);
  await wait(hourMs);
  expect(textsTo(admin).slice(5)).toEqual([
    expect.stringContaining(late.reference),
    expect.stringContaining("3 new orders"),
  ]);
});

test("a burst of top-ups ends in a digest of both outcomes", async () => {
  const { buyer, topUp, wait, textsTo } = await openSmsShop();
  for (const status of [...Array(7).fill("approved"), "declined"]) await topUp(status);
  await wait(2 * minuteMs);
  expect(textsTo(buyer).slice(5)).toEqual([
    "More of your top-ups: 2 approved, and GHS 100.00 added to your wallet. 1 declined. Your top-up history says why.",
  ]);
});

test("requests that keep being declined cost a few SMS, and hold up no approval", async () => {
  const { buyer, topUp, wait, textsTo } = await openSmsShop();
  for (let count = 0; count < 20; count++) {
    await topUp("declined");
    await wait(15 * minuteMs);
  }
  expect(textsTo(buyer)).toHaveLength(11);
  await topUp("approved");
  expect(textsTo(buyer).at(-1)).toContain("was approved");
});

test("orders that the shop rejected hold up no later SMS", async () => {
  const { shop, admin, order, wait, textsTo } = await openSmsShop();
  for (let count = 0; count < 10; count++) {
    const { reference } = await order();
    await wait(10 * minuteMs);
    succeeded(await moveOrders(shop, admin, [reference], { status: "rejected", reason: "Network down" }));
  }
  const { reference } = await order();
  await wait();
  expect(textsTo(admin)[10]).toContain(reference);
});

test("twenty orders that are cancelled and placed again are told within five minutes", async () => {
  const { admin, order, cancel, wait, textsTo } = await openSmsShop(100);
  const wrong = [];
  for (let count = 0; count < 20; count++) wrong.push(await order());
  await wait(3 * minuteMs);
  for (const one of wrong) await cancel(one);
  for (let count = 0; count < 20; count++) await order();
  await wait(5 * minuteMs);
  expect(textsTo(admin).slice(6)).toEqual([expect.stringContaining("20 new orders: 20 bundles")]);
});

test("once a held order is delivered the next is told at once, and the held SMS says what became of its own", async () => {
  const { admin, order, cancel, move, wait, textsTo } = await openSmsShop();
  for (let count = 0; count < 10; count++) {
    const placed = await order();
    await wait(hourMs);
    await cancel(placed);
  }
  const held = await order();
  await wait(minuteMs);
  await move([held], "processing", "completed");
  const next = await order();
  await wait();
  expect(textsTo(admin).slice(10)).toEqual([expect.stringContaining(`New order ${next.reference}: `)]);
  await wait(2 * hourMs);
  expect(textsTo(admin).at(-1)).toContain(`New order ${held.reference} (already completed): `);
});
