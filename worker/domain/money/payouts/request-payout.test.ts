import { expect, test } from "vitest";
import { commit } from "#domain/kernel";
import { freezeEarningsWrites, getEarnings, moveToWallet } from "#domain/money/earnings";
import { restoreStop } from "#domain/money/wallet";
import { changePassword, handOutResetLink, resetPassword, setStatus } from "#domain/people/accounts";
import { refundOrder } from "#domain/selling/orders";
import { setStoreRules } from "#domain/selling/stores";
import { deliver, giveEarnings, sellInStore } from "#tests/open-earnings";
import { withPayouts } from "#tests/open-payouts";
import { openShop, password } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { dayMs, hourMs } from "#values/dates";
import { approvePayout, cancelPayout, declinePayout } from "./decide-payout";
import { maxPayoutsInDay, maxPendingPayouts, requestPayout } from "./request-payout";

const open = async (options?: { objects: boolean }) => withPayouts(await openShop(options));

test("a payout is debited when it is asked for, so the same money cannot be asked for again", async () => {
  const { shop, admin, ask, available, expectBalancedBooks } = await open();
  const { reference } = succeeded(await ask({ amount: "GH₵ 80" }));
  expect(await available()).toBe(2000);
  expect(await ask({ amount: 80 })).toMatchObject({ code: "insufficient_balance" });
  succeeded(await approvePayout(shop, admin, reference, { byHand: true }));
  expect(await ask({ amount: 80 })).toMatchObject({ code: "insufficient_balance" });
  expect(await available()).toBe(2000);
  await expectBalancedBooks();
});

test.each(["before", "after"] as const)("a write that is dropped %s it commits debits once", async (when) => {
  const { database, ask, available, sql, expectBalancedBooks } = await open();
  database.failNext(when, /insert into "payouts"/);
  succeeded(await ask());
  expect(await available()).toBe(7000);
  expect(await sql("select id from payouts")).toHaveLength(1);
  await expectBalancedBooks();
});

test.each([false, true])(
  "simultaneous payouts never overdraw the earnings (objects: %s)",
  async (objects) => {
    const { ask, available, expectBalancedBooks } = await open({ objects });
    expect(tally(await atOnce(10, () => ask()))).toEqual({ ok: 3, insufficient_balance: 7 });
    expect(await available()).toBe(1000);
    await expectBalancedBooks();
  },
);

test.each([false, true])("nor does a mix of payouts and moves (objects: %s)", async (objects) => {
  const { shop, agent, ask, available, balanceOf, sql, expectBalancedBooks } = await open({ objects });
  const results = await atOnce<{ ok: true; value: unknown } | Awaited<ReturnType<typeof ask>>>(10, (place) =>
    place < 8 ? ask() : moveToWallet(shop, agent, { amount: 30 }),
  );
  expect(tally(results)).toEqual({ ok: 3, insufficient_balance: 7 });
  expect(await available()).toBe(1000);
  expect((await balanceOf(agent)) + 3000 * (await sql("select id from payouts")).length).toBe(9000);
  await expectBalancedBooks();
});

test("a request whose read of the settings fails reads them again, and never falls back on a default", async () => {
  const { shop, admin, database, ask, available, sql } = await open();
  succeeded(await setStoreRules(shop, admin, { minPayout: 50 }));
  const askTooLittle = () =>
    database.measure(async () => {
      expect(await ask({ amount: 30 })).toMatchObject({ message: expect.stringMatching(/smallest.*50/) });
    });
  await askTooLittle();
  const usual = await askTooLittle();
  // The settings are read in one batch with the count of her payouts.
  database.failNext("before", /from "payouts"/);
  expect((await askTooLittle()).calls).toBeGreaterThan(usual.calls);
  expect([await available(), await sql("select id from payouts")]).toEqual([10_000, []]);
});

test("a repeated request asks once, and its key cannot change the payee or the amount", async () => {
  const { ask, available, payoutOf } = await open();
  const repeats = await atOnce(3, () => ask({ idempotencyKey: "k" }));
  const [reference, ...others] = new Set(repeats.map((one) => succeeded(one).reference));
  expect(others).toEqual([]);
  expect(await ask({ idempotencyKey: "k", phone: "0244000999" })).toMatchObject({ code: "key_reused" });
  expect(await ask({ idempotencyKey: "k", amount: 31 })).toMatchObject({ code: "key_reused" });
  expect(await payoutOf(reference)).toMatchObject({ amountPesewas: 3000, phone: "0244000123" });
  expect(await available()).toBe(7000);
});

test("the number is read in any spelling, and its network can be corrected", async () => {
  const { ask } = await open();
  expect(succeeded(await ask({ phone: "+233 20 400 0123" }))).toMatchObject({
    phone: "0204000123",
    network: "Telecel",
  });
  expect(succeeded(await ask({ phone: "0204000123", network: "mtn" })).network).toBe("MTN");
  for (const [fields, field] of [
    [{ phone: "024400012" }, "phone"],
    [{ phone: "0284000123" }, "network"],
    [{ network: "AFA" }, "network"],
    [{ amount: 19.99 }, "amount"],
    [{ amount: -30 }, "amount"],
    [{ amount: 20.001 }, "amount"],
  ] as const) {
    expect(await ask(fields)).toMatchObject({ code: "invalid_input", field });
  }
});

test("it takes the password, whose guesses are limited, and never an API key", async () => {
  const { shop, agent, ask, available } = await open();
  const request = { amount: 30, phone: agent.phone, password };
  expect(await requestPayout(shop, { ...agent, viaKey: true }, request)).toMatchObject({ code: "forbidden" });
  for (let guess = 0; guess < 5; guess++) {
    expect(await ask({ password: "wrong" })).toMatchObject({ code: "invalid_input", field: "password" });
  }
  expect(await ask()).toMatchObject({ code: "too_many_attempts" });
  expect(await available()).toBe(10_000);
});

test("a wallet's money and a commission in its hold cannot be paid out", async () => {
  const t = await open();
  await t.fund(t.agent, 500);
  await deliver(t, (await sellInStore(t, t.agent, 50))[0]);
  expect(await t.ask({ amount: 150 })).toMatchObject({ code: "insufficient_balance" });
  t.clock.now += dayMs;
  succeeded(await t.ask({ amount: 150 }));
  expect(await t.balanceOf(t.agent)).toBe(50_000);
  await t.expectBalancedBooks();
});

test("a refund after a payout makes a debt, which blocks the next until it is repaid", async () => {
  const t = await open();
  const { shop, admin, agent, ask, asked } = t;
  const [paid, waiting] = [await asked(), await asked()];
  succeeded(await approvePayout(shop, admin, paid, { byHand: true }));
  succeeded(await refundOrder(shop, admin, t.sale, { reason: "Never arrived" }));
  const blocked = { code: "payout_blocked", message: expect.stringMatching(/owe the shop GH₵.60.00/) };
  expect(await ask()).toMatchObject(blocked);
  expect(await approvePayout(shop, admin, waiting, { byHand: true })).toMatchObject(blocked);
  await t.expectBalancedBooks();

  succeeded(await declinePayout(shop, admin, waiting));
  expect(await getEarnings(shop, agent)).toMatchObject({ availablePesewas: 0, debtPesewas: 3000 });
  await giveEarnings(t, agent, 60);
  succeeded(await ask());
  await t.expectBalancedBooks();
});

test.each([
  ["a ban", /banned/, (t) => setStatus(t.shop, t.admin, t.agent.id, "Banned")],
  ["a suspension", /suspended/, (t) => commit(t.shop.db, freezeEarningsWrites(t.agent.id, true))],
  ["a restore", /paused/, (t) => commit(t.shop.db, [restoreStop.change(t.shop.db, { isStopped: true })])],
])("%s stops a request, and the approval of an earlier one", async (_name, reason, stop) => {
  const t = await open();
  const reference = await t.asked();
  await stop(t);
  const refused = { ok: false, message: expect.stringMatching(reason) };
  expect(await t.ask()).toMatchObject(refused);
  expect(await approvePayout(t.shop, t.admin, reference, { byHand: true })).toMatchObject(refused);
  expect(await t.available()).toBe(7000);
});

test("a password reset stops payouts for 72 hours, and a change with the old password does not", async () => {
  const { shop, admin, agent, clock, ask } = await open();
  succeeded(
    await changePassword(shop, agent.caller, { currentPassword: password, password: "second-password" }),
  );
  const { reference } = succeeded(await ask({ password: "second-password" }));
  const { token } = succeeded(await handOutResetLink(shop, admin, agent.id));
  succeeded(await resetPassword(shop, token, "third-password"));

  clock.now += 72 * hourMs - 1;
  const blocked = { code: "payout_blocked", message: expect.stringContaining("until 07/03/2026 10:00") };
  expect(await ask({ password: "third-password" })).toMatchObject(blocked);
  expect(await approvePayout(shop, admin, reference, { byHand: true })).toMatchObject(blocked);
  clock.now += 1;
  succeeded(await approvePayout(shop, admin, reference, { byHand: true }));
});

test("only so many may wait, even when asked for at once, and only so many in a day", async () => {
  const t = await open();
  await giveEarnings(t, t.agent, 1000);
  const results = await atOnce(maxPendingPayouts + 3, () => t.ask());
  expect(tally(results)).toEqual({ ok: maxPendingPayouts, too_many_pending: 3 });

  for (const result of results) if (result.ok) await cancelPayout(t.shop, t.agent, result.value.reference);
  await atOnce(maxPayoutsInDay - maxPendingPayouts, async () =>
    cancelPayout(t.shop, t.agent, await t.asked()),
  );
  expect(await t.ask()).toMatchObject({ code: "too_many_attempts" });
  t.clock.now += dayMs;
  succeeded(await t.ask());
  await t.expectBalancedBooks();
});
