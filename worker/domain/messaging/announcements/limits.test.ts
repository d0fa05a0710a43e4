import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { bulkLanes } from "#domain/kernel/outbox";
import { decideTopUp, requestTopUp } from "#domain/money/top-ups";
import { lanesOf } from "#internal/kernel/outbox/job";
import { openAnnouncements } from "#tests/open-announcements";
import { succeeded } from "#tests/results";

/** D1 allows an invocation 1,000 calls and a value 2 MB. It runs one query at a time, so each must be short. */
const mostInASecond = { calls: 100, rowsRead: 2000, rowsWritten: 500, largestValueBytes: 10_000 };
const bulk = Object.values(bulkLanes);

async function announceTo(size: number): Promise<void> {
  const t = await openAnnouncements(size);
  const { shop, admin, agents, sandbox, database, clock, runJobs } = t;
  const { telegram, datamart } = sandbox;
  succeeded(await setRoute(shop, admin, "MTN", ["datamart"]));
  const buyer = await t.person("Customer", { cedis: 500 });
  const chat = await t.chatOf(buyer);
  await runJobs();
  const blocked = agents.filter((_, place) => place % 20 === 7);
  for (const { chatId } of blocked) telegram.chats.blocked.add(chatId);

  const queuing = await database.measure(async () => succeeded(await t.announce()));
  expect(queuing.calls).toBeLessThan(10);
  expect(queuing.largestValueBytes).toBeLessThan(mostInASecond.largestValueBytes);

  let orders = 0;
  for (
    let second = 0;
    (await t.sql("select 1 from announcement_mailings where status = 'sending'")).length > 0;
    second++
  ) {
    expect(second, "seconds taken").toBeLessThan(size / 10 + 10);
    if (second === 2) telegram.throttle(7);
    const usage = await database.measure(() => runJobs(bulk));
    for (const [name, most] of Object.entries(mostInASecond)) expect(usage[name], name).toBeLessThan(most);
    if (second % 60 === 1) {
      // The clock stands still, so neither the order nor the top-up's message has waited for anything.
      await t.buy(buyer, { receiver: `0${241_000_000 + second}` });
      const { reference } = succeeded(await requestTopUp(shop, buyer, { amount: 70 + orders }));
      succeeded(await decideTopUp(shop, admin, reference, { status: "approved" }));
      await runJobs();
      expect(datamart.bought).toHaveLength(++orders);
      expect(chat.last().text).toContain(reference);
    }
    clock.now += 1000;
  }

  expect(await t.latest()).toMatchObject({
    chat: { status: "done", sent: size - blocked.length, skipped: blocked.length, failed: 0 },
    sms: { status: "done", sent: size },
  });
  expect(agents.filter(({ chatId }) => t.messagesIn(chatId).length !== 1)).toEqual(blocked);
  expect(t.texted().sort()).toEqual(agents.map(({ phone }) => phone));
  // The one 429 is the test's own.
  expect(telegram.flood).toMatchObject({ refused: 1, tooEarly: 0 });
  expect(succeeded(await t.quote()).chats).toBe(size - blocked.length);
}

test("a message to 60 users stays inside D1's and Telegram's limits, and delays no order", () =>
  announceTo(60));

test("so does a message to 5,000", { tags: ["long"] }, () => announceTo(5000));

test("an order is sent while an announcement hangs at Telegram and at the gateway", async () => {
  const { shop, admin, sandbox, person, buy, announce, runJobs } = await openAnnouncements(5);
  const { telegram, sms, datamart } = sandbox;
  succeeded(await setRoute(shop, admin, "MTN", ["datamart"]));
  const buyer = await person("Customer", { cedis: 5 });
  await runJobs();
  succeeded(await announce());
  for (const { faults } of [telegram, sms]) faults.set("stall", 5);
  const sending = runJobs(bulk);
  await expect.poll(() => telegram.faults.stalled + sms.faults.stalled).toBe(10);

  await buy(buyer);
  await runJobs(lanesOf(shop).filter((lane) => !bulk.includes(lane)));
  expect(datamart.bought).toHaveLength(1);
  expect(sms.sent().at(-1).to).toBe(admin.phone);
  expect(telegram.faults.stalled + sms.faults.stalled).toBe(10);

  for (const { faults } of [telegram, sms]) faults.clear();
  await sending;
});
