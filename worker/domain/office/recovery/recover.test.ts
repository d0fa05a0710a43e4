import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { completeBatch, countBatchable, remedyFailures, takeBatch } from "#domain/fulfilment/batches";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { nextRuns } from "#domain/kernel/outbox";
import { startBalanceChain } from "#domain/money/top-ups";
import { countWaitingWork } from "#domain/office/dashboard";
import { applyRemedy } from "#domain/office/inbox";
import { checkOutOrder } from "#domain/selling/checkout";
import { cancelOrder, moveOrder, refundOrder } from "#domain/selling/orders";
import { funds, openDelivery } from "#tests/open-delivery";
import { openMomo } from "#tests/open-momo";
import { oneGb, openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { hourMs } from "#values/dates";
import { Runner } from "../../../../server/objects";
import { createWorker } from "../../../../server/worker";
import { recover, resumeWork } from "./recover";

const resume = { kind: "work_paused", remedy: "resume", subjects: ["shop"] };
const finding = (remedy, ...held) => ({
  kind: "restored_order",
  remedy,
  subjects: held.map((one) => one.reference),
});

test("nothing goes out, and nobody is signed in, until a full admin resumes", async () => {
  const t = await openDelivery();
  await t.buy(t.buyer);
  await recover(t.shop);
  expect(await recover(t.shop)).toMatchObject({ heldOrders: 1, books: { balanced: true } });
  const later = await t.buy(t.buyer);
  const callsBefore = t.calls.length;
  await t.pass(hourMs);
  expect(t.calls).toHaveLength(callsBefore);
  expect(await nextRuns(t.shop)).toEqual(new Map());
  expect(await t.sql("select * from sessions")).toEqual([]);
  expect(succeeded(await countWaitingWork(t.shop, t.admin)).isPaused).toBe(true);
  const staff = await t.person("Admin", { isOrdersOnly: true });
  expect(await resumeWork(t.shop, staff)).toMatchObject({ code: "forbidden" });

  succeeded(await applyRemedy(t.shop, t.admin, resume));
  await t.runJobs();
  expect(t.purchases()).toHaveLength(1);
  expect(await t.states(later)).toHaveLength(1);
  await t.expectBalancedBooks();
});

test("an order that was waiting in the backup and sent since is found, and not bought again", async () => {
  const t = await openDelivery();
  const order = await t.buy(t.buyer);
  await supplierOf(t.shop, "datamart").buy({ ...order, reference: `${order.reference}-1` });
  await recover(t.shop);
  await resumeWork(t.shop, t.admin);
  await t.pass(hourMs);
  expect(await t.current(order)).toMatchObject({ status: "completed" });
  expect(t.purchases()).toHaveLength(1);
  expect(await t.causes()).toEqual(["money_stopped"]);
  await t.expectBalancedBooks();
});

test("an order that was with its supplier is settled by a look-up", async () => {
  const t = await openDelivery();
  const order = await t.send();
  expect(await recover(t.shop)).toMatchObject({ heldOrders: 1 });
  await resumeWork(t.shop, t.admin);
  await t.pass(hourMs);
  expect(await t.states(order)).toEqual(["delivered"]);
  expect(await t.causes()).toEqual(["money_stopped"]);
});

test("an order that its supplier lacks stays held, since it may have gone another way", async () => {
  const t = await openDelivery();
  const order = await t.buy(t.buyer);
  await recover(t.shop);
  const tooSoon = succeeded(await applyRemedy(t.shop, t.admin, finding("not_sent", order)));
  expect(tooSoon.skipped).toMatchObject([{ refusal: { code: "may_still_deliver" } }]);
  await resumeWork(t.shop, t.admin);
  await t.pass(hourMs);
  expect(t.purchases()).toEqual([]);

  expect(succeeded(await applyRemedy(t.shop, t.admin, finding("not_sent", order))).count).toBe(1);
  await t.pass(hourMs);
  expect(await t.states(order)).toEqual(["not_bought", "accepted"]);
  expect(await t.causes()).toEqual(["money_stopped"]);
  await t.expectBalancedBooks();
});

test("an order for delivery by hand cannot be cancelled, rejected or batched until an admin settles it", async () => {
  const t = await openDelivery();
  const line = { network: "Telecel", offer: "10GB", receiver: "0200000099" };
  const [sent, unsent] = [await t.buy(t.buyer, line), await t.buy(t.buyer, line)];
  await recover(t.shop);
  expect(await cancelOrder(t.shop, t.buyer, sent.reference)).toMatchObject({ code: "wrong_status" });
  expect(await moveOrder(t.shop, t.admin, sent.reference, { status: "rejected" })).toMatchObject({
    code: "may_still_deliver",
  });
  expect(succeeded(await countBatchable(t.shop, t.admin)).waiting).toEqual([]);

  succeeded(await applyRemedy(t.shop, t.admin, finding("was_sent", sent)));
  succeeded(await applyRemedy(t.shop, t.admin, finding("not_sent", unsent)));
  expect(await t.current(sent)).toMatchObject({ status: "completed" });
  succeeded(await cancelOrder(t.shop, t.buyer, unsent.reference));
  expect(await t.causes()).toEqual(["work_paused", "money_stopped"]);
  await t.expectBalancedBooks();
});

test("completing a batch passes over the orders that a restore took from it", async () => {
  const t = await openDelivery();
  const order = await t.buy(t.buyer, { network: "Telecel", offer: "10GB", receiver: "0200000099" });
  succeeded(await takeBatch(t.shop, t.admin, { network: "Telecel" }));
  const { holderId } = await t.current(order);
  await recover(t.shop);
  expect(succeeded(await completeBatch(t.shop, t.admin, holderId))).toEqual({ delivered: 0 });
  expect(await t.current(order)).toMatchObject({ status: "processing", holderKind: "restore" });
});

/** A batch of two orders, the first of which failed in it and is still owed its refund. */
async function openOwedRefund({ isCompleted }) {
  const t = await openDelivery();
  const line = { network: "Telecel", offer: "10GB", receiver: "0200000099" };
  const [owed, other] = [await t.buy(t.buyer, line), await t.buy(t.buyer, line)];
  const batch = succeeded(await takeBatch(t.shop, t.admin, { network: "Telecel" })).reference;
  if (isCompleted) succeeded(await completeBatch(t.shop, t.admin, batch));
  const fail = async (shop, { reference }) =>
    succeeded(await remedyFailures(shop, t.admin, batch, { remedy: "refund", references: [reference] }));
  await fail({ ...t.shop, wallets: { run: () => Promise.reject(new Error("No wallet")) } }, owed);
  await recover(t.shop);
  await recover(t.shop);
  await resumeWork(t.shop, t.admin);
  await t.pass(hourMs);
  return { ...t, owed, other, fail, refunded: async () => (await t.balanceOf(t.buyer)) - (funds - 2 * 4620) };
}

test("an open order whose refund was owed in the backup is held, and not refunded", async () => {
  const t = await openOwedRefund({ isCompleted: false });
  expect(await t.refunded()).toBe(0);
  const [{ detail }] = await t.sql("select detail from concerns where subject = ?", t.owed.reference);
  expect(detail.match(/refund/g)).toHaveLength(1);

  succeeded(await applyRemedy(t.shop, t.admin, finding("not_sent", t.owed)));
  succeeded(await moveOrder(t.shop, t.admin, t.owed.reference, { status: "rejected" }));
  expect(await t.refunded()).toBe(4620);
  await t.expectBalancedBooks();
});

test("a completed order whose refund was owed waits for an admin, even when its batch pays another", async () => {
  const t = await openOwedRefund({ isCompleted: true });
  await t.fail(t.shop, t.other);
  expect(await t.refunded()).toBe(4620);
  expect(await t.causes()).toEqual(["money_stopped", "failed_after_delivery"]);

  succeeded(await refundOrder(t.shop, t.admin, t.owed.reference, { reason: "It never came." }));
  expect(await t.refunded()).toBe(2 * 4620);
  expect(await t.causes()).toEqual(["money_stopped"]);
  await t.expectBalancedBooks();
});

test("a checkout that was open in the backup credits its price, and orders nothing", async () => {
  const t = await openDelivery();
  const { reference } = succeeded(await checkOutOrder(t.shop, t.buyer, { line: oneGb }));
  await recover(t.shop);
  await t.sandbox.paystack.pay(reference);
  await resumeWork(t.shop, t.admin);
  await t.pass(hourMs);
  expect(await t.balanceOf(t.buyer)).toBe(funds + 500);
  expect(await t.sql("select * from orders")).toEqual([]);
  expect(t.purchases()).toEqual([]);
  await t.expectBalancedBooks();
});

test("only an admin credits a top-up that was pending, or a payment that was unclaimed", async () => {
  const t = await openMomo();
  const start = (balance) => startBalanceChain(t.shop, t.admin, { account: "MTN", balance });
  const topUp = succeeded(await t.claim(t.ama, 60));
  await start(100);
  await t.forge(70, 170, "none", "91234567890");
  expect(await recover(t.shop)).toMatchObject({ heldTopUps: 1 });
  expect(await t.sql("select * from momo_links")).toEqual([]);

  await start(500);
  await t.forge(60, 560, topUp.reference);
  succeeded(await t.claim(t.kofi, 70, "91234567890"));
  expect(await t.reasons()).toEqual(["before_start", "restored"]);
  expect([await t.balanceOf(t.ama), await t.balanceOf(t.kofi)]).toEqual([0, 0]);
  succeeded(await t.approve(topUp));
  expect(await t.alerts()).toEqual(["money_stopped", "work_paused"]);
  await t.expectBalancedBooks();
});

test("books that do not add up are reported", async () => {
  const t = await openDelivery();
  await t.sql("update users set balance_pesewas = 1 where id = ?", t.buyer.id);
  expect((await recover(t.shop)).books.balanced).toBe(false);
});

test("a shop that is closed for a restore answers 503 and never touches the database", async () => {
  const worker = createWorker(async () => new Response("a page"));
  const closed = { ...env, DB: undefined, CLOSED_FOR_RESTORE: "yes" };
  for (const path of ["/home", "/api/webhooks/paystack"]) {
    expect((await worker.fetch(new Request(`https://shop.test${path}`), closed, {})).status).toBe(503);
  }
  await expect(worker.scheduled({}, closed)).resolves.toBeUndefined();
});

test("a runner takes no job while the shop is closed for a restore", async () => {
  const t = await openShop();
  await t.sql("insert into jobs (lane, kind, subject, run_at, created_at) values ('sms', 'any', '', 1, 1)");
  const takesAfterAlarm = (settings) =>
    runInDurableObject(env.RUNNERS.get(env.RUNNERS.newUniqueId()), async (_runner, state) => {
      state.storage.kv.put("role", "sms");
      await new Runner(state, { ...env, ...settings }).alarm();
      await state.storage.deleteAlarm();
      return t.sql("select takes from jobs where kind = 'any'");
    });
  expect(await takesAfterAlarm({ CLOSED_FOR_RESTORE: "yes" })).toEqual([{ takes: 0 }]);
  expect(await takesAfterAlarm({})).toEqual([{ takes: 1 }]);
});
