import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { requestTopUp } from "#domain/money/top-ups";
import { moveOrder } from "#domain/selling/orders";
import { openBot } from "#tests/open-bot";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";

/** A linked admin and a linked buyer, in a shop that delivers MTN by hand. */
async function openBusyShop() {
  const bot = await openBot();
  const { shop, admin, clock, sql, calls } = bot;
  succeeded(await setRoute(shop, admin, "MTN", []));
  const buyer = await bot.person("Agent", { cedis: 1000 });
  async function wait(ms: number, steps = 1): Promise<void> {
    for (let step = 0; step < steps; step++) {
      clock.now += ms / steps;
      await bot.runJobs(["telegram"]);
    }
  }
  return {
    ...bot,
    buyer,
    wait,
    desk: await bot.chatOf(admin),
    chat: await bot.chatOf(buyer),
    flood: bot.sandbox.telegram.flood,
    start: async (reference: string) =>
      succeeded(await moveOrder(shop, admin, reference, { status: "processing" })),
    jobsOf: async (kind: string) => (await sql("select id from jobs where kind = ?", kind)).length,
    editsIn: ({ id }: { id: number }) =>
      calls.filter(({ url, body }) => url.endsWith("editMessageText") && body.includes(String(id))).length,
  };
}

test("a stream of orders keeps one alert job, is never refused, and ends up shown whole", async () => {
  const { buyer, buy, start, wait, desk, flood, jobsOf, editsIn, sql } = await openBusyShop();
  const references = [];
  for (let count = 0; count < 40; count++) {
    references.push((await buy(buyer)).reference);
    await wait(100);
    expect(await jobsOf("show_alerts")).toBe(1);
  }
  await wait(minuteMs);
  for (const reference of references) {
    await start(reference);
    await wait(100);
  }
  await wait(5000, 5);

  expect(desk.messages).toHaveLength(4);
  expect(editsIn(desk)).toBeLessThan(10);
  expect([flood.refused, await jobsOf("show_alerts")]).toEqual([0, 0]);
  expect(await sql("select id from alerts where version > shown_version")).toEqual([]);
});

test("a message that keeps changing holds up neither a new alert nor another's edit", async () => {
  const { shop, buyer, buy, start, wait, desk } = await openBusyShop();
  const orders = [];
  for (let count = 0; count < 5; count++) orders.push(await buy(buyer));
  await wait(1000);
  const lone = await buy(buyer);
  await wait(1000);
  await start(lone.reference);
  succeeded(await requestTopUp(shop, buyer, { amount: 60 }));
  for (const { reference } of orders.slice(0, 4)) {
    await start(reference);
    await wait(1000);
  }
  expect(desk.messages.map(({ text }) => text)).toEqual([
    expect.stringContaining("5 alerts"),
    expect.stringContaining("Processing by"),
    expect.stringContaining("Top-up request"),
  ]);
});

test("the alert jobs that 0.1.0 left waiting become one, which sends the alert once", async () => {
  const { admin, buyer, buy, wait, desk, sql, jobsOf } = await openBusyShop();
  await buy(buyer);
  await sql("delete from jobs");
  await sql(
    "insert into alerts (admin_id, kind, subject, created_at) select ?, 'order', lot, 1 from orders",
    admin.id,
  );
  const insert =
    "insert into jobs (lane, kind, subject, run_at, created_at) values ('telegram', 'show_alerts', ?, 1, 1)";
  for (let count = 0; count < 20; count++) await sql(insert, admin.id);
  await wait(0);
  expect([desk.messages.length, await jobsOf("show_alerts")]).toEqual([1, 1]);
  await wait(2000, 2);
  expect([desk.messages.length, await jobsOf("show_alerts")]).toEqual([1, 0]);
});

test("after a 429 nothing reaches that chat early, whatever asks, and other chats go on", async () => {
  const { sandbox, start, wait, desk, chat, flood, sql, jobsOf, editsIn } = await openBusyShop();
  await chat.send(Array.from({ length: 10 }, (_, place) => `024000010${place} 1gb`).join("\n"));
  const { id } = await chat.tap("Confirm");
  sandbox.telegram.throttle(30);
  await chat.send("/balance");
  const editsBefore = editsIn(chat);
  for (const { reference } of await sql("select reference from orders")) {
    await start(String(reference));
    await wait(1000);
  }
  await chat.send("/orders");
  expect([chat.messages.length, await jobsOf("chat_order_changed")]).toEqual([1, 1]);
  expect(desk.last().text).toContain("10 processing");

  await wait(25_000, 25);
  expect(chat.messages).toMatchObject([
    { id, text: expect.stringContaining("Being sent: 10") },
    { text: expect.stringContaining("Your balance") },
    { text: expect.stringContaining("Your orders") },
  ]);
  expect([editsIn(chat) - editsBefore, flood.refused, flood.tooEarly]).toEqual([1, 1, 0]);
});

test("many messages that waited for one chat come back a second apart", async () => {
  const { sandbox, wait, chat, flood } = await openBusyShop();
  sandbox.telegram.throttle(5);
  for (let count = 0; count < 12; count++) await chat.send("/balance");
  await wait(16_000, 16);
  expect([chat.messages.length, flood.refused]).toEqual([12, 1]);
});

test("an edit that waited never lands on top of a newer one", async () => {
  const { sandbox, wait, chat } = await openBusyShop();
  const networks = await chat.send("/buy");
  sandbox.telegram.faults.set("down");
  await chat.tap("MTN", networks);
  sandbox.telegram.faults.clear();
  await chat.tap("Telecel", networks);
  await wait(minuteMs, 2);
  expect(chat.last().text).toContain("Which Telecel bundle");
});
