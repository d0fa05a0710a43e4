import { describe, expect, test } from "vitest";
import { getEarnings, moveToWallet } from "#domain/money/earnings";
import { approvePayout, cancelPayout, declinePayout, submitPayoutCode } from "#domain/money/payouts";
import { correctGuestOrder, takeGuestRefund } from "#domain/selling/guests";
import { moveOrder } from "#domain/selling/orders";
import { openGuestRefunds } from "#tests/open-guest-refunds";
import { payeePhone, withTransfers } from "#tests/open-payouts";
import { openShopWithServices } from "#tests/open-services";
import { succeeded } from "#tests/results";
import { takeSnapshot } from "#tests/snapshot";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { connectServices } from "../../../../server/services";
import { checksAtOnce, compareWithPaystack } from "./compare-with-paystack";
import { getReconciliation } from "./get-reconciliation";
import {
  addPayoutByHand,
  bookLostTransfer,
  leaveOut,
  markPayoutPaid,
  markRefundSettled,
} from "./record-lost";
import { recover, resumeWork } from "./recover";
import { settleRestored } from "./settle-restored";
import { finishReconciling } from "./stop-money";

const stopped = { code: "stopped_after_restore" };
const note = "In the statement";

/** An agent has GH₵ 100 of earnings. Paystack is not rewound by `restore`. */
async function openRestore() {
  const opened = await openGuestRefunds();
  const t = { ...opened, ...(await withTransfers(opened)) };
  const { shop, admin } = t;
  let rewind: () => Promise<void>;
  return {
    ...t,
    async backUp(): Promise<void> {
      rewind = await takeSnapshot(shop);
    },
    /** The command line restores a shop without its services' keys. */
    async restore(): Promise<void> {
      await rewind();
      expect((await recover({ ...shop, services: connectServices({}) })).books.problems).toEqual([]);
      succeeded(await resumeWork(shop, admin));
    },
    compare: async () => succeeded(await compareWithPaystack(shop, admin)),
    page: async (search?: string) => succeeded(await getReconciliation(shop, admin, search)),
    finish: (withoutPaystack = false) =>
      finishReconciling(shop, admin, { isConfirmed: true, withoutPaystack }),
    /** Finishes, and lets every offer run out. */
    async finishAndWait(): Promise<void> {
      succeeded(await finishReconciling(shop, admin, { isConfirmed: true }));
      await t.pass(4 * dayMs);
      await t.expectBalancedBooks();
    },
    async payByTransfer(reference: string): Promise<void> {
      succeeded(await approvePayout(shop, admin, reference));
      await t.runJobs();
      await t.end("success");
    },
    async refundByPaystack({ token, reference }, { isPaid = true } = {}): Promise<void> {
      succeeded(await takeGuestRefund(shop, token));
      await t.runJobs();
      if (isPaid) await t.paystack.endRefund(reference, "processed");
      await t.runJobs();
    },
  };
}

describe("the stop", () => {
  test("holds every door and job after work resumes, and what waited goes on after it", async () => {
    const t = await openRestore();
    const { shop, admin, agent } = t;
    t.paystack.business.asksForCode = true;
    const needsCode = await t.sent();
    t.paystack.business.asksForCode = false;
    const [pending, approved] = [await t.asked(), await t.asked()];
    const [offered, chosen] = [await t.rejectedOrder(), await t.rejectedOrder({ receiver: "0240000077" })];
    succeeded(await approvePayout(shop, admin, approved));
    succeeded(await takeGuestRefund(shop, chosen.token));
    await t.backUp();
    await t.restore();

    const answers = [
      await t.ask(),
      await moveToWallet(shop, agent, { amount: 1 }),
      await cancelPayout(shop, agent, pending),
      await declinePayout(shop, admin, pending),
      await approvePayout(shop, admin, pending),
      await approvePayout(shop, admin, pending, { byHand: true }),
      await submitPayoutCode(shop, admin, needsCode, "123456"),
      await takeGuestRefund(shop, offered.token),
      await correctGuestOrder(shop, offered.token, { receiver: "0240000088" }),
      await t.act(offered.reference, "send"),
      await t.act(offered.reference, "by_hand"),
    ];
    expect(answers).toMatchObject(answers.map(() => stopped));
    await t.pass(4 * dayMs, 4);
    expect([t.sends().length, t.asks(), await t.causes()]).toEqual([1, 0, ["money_stopped"]]);
    expect(await t.sql("select kind from jobs where failures > 0 or run_at <= ?", t.clock.now)).toEqual([]);

    await t.finishAndWait();
    expect([t.sends().length, t.asks()]).toEqual([1, 2]);
    expect(await t.causes()).not.toContain("money_stopped");
    // Its approval no longer stands, since it may have been paid by hand.
    await t.payByTransfer(approved);
    expect(await t.payoutOf(approved)).toMatchObject({ status: "paid" });
    await t.expectBalancedBooks();
  });

  test("is lifted only by a full admin who confirms, and that is audited once", async () => {
    const t = await openShopWithServices();
    const { shop, admin } = t;
    await recover(shop);
    const staff = await t.person("Admin", { isOrdersOnly: true });
    const confirmed = { isConfirmed: true };
    expect(succeeded(await getReconciliation(shop, admin))).toMatchObject({ hasHistory: false });
    expect(await getReconciliation(shop, staff)).toMatchObject({ code: "forbidden" });
    expect(await finishReconciling(shop, staff, confirmed)).toMatchObject({ code: "forbidden" });
    expect(await finishReconciling(shop, admin, { isConfirmed: false })).toMatchObject({
      field: "confirmed",
    });
    (await Promise.all([1, 2].map(() => finishReconciling(shop, admin, confirmed)))).forEach(succeeded);
    expect(await t.sql("select deed from audit_log where deed like 'reconciled%'")).toHaveLength(1);
    expect(succeeded(await getReconciliation(shop, admin))).toBeNull();
    const late = await addPayoutByHand(shop, admin, { user: staff.username, amount: 5, phone: "", note });
    expect(late).toMatchObject({ code: "wrong_status" });
  });

  test("keeps its date through a second restore", { tags: ["long"] }, async () => {
    const t = await openRestore();
    await t.backUp();
    await t.restore();
    const { since } = await t.page();
    t.clock.now += 3 * dayMs;
    await t.person("Customer", { cedis: 5 });
    await recover(t.shop);
    expect((await t.page()).since).toBe(since);
    succeeded(await t.finish());
    await recover(t.shop);
    expect((await t.page()).since).toBe(t.clock.now);
  });

  test("can be lifted knowingly while Paystack is down, and the payouts are looked up once it is back", {
    tags: ["long"],
  }, async () => {
    const t = await openRestore();
    const reference = await t.asked();
    await t.backUp();
    await t.payByTransfer(reference);
    await t.restore();
    t.paystack.faults.set("down");
    expect(await t.finish()).toMatchObject({ code: "transfers_unavailable" });
    expect((await t.page()).problem).toMatch(/did not list/);
    succeeded(await t.finish(true));
    t.paystack.faults.clear();
    await t.pass(minuteMs);
    expect([(await t.payoutOf(reference)).status, t.sends().length]).toEqual(["paid", 1]);
    await t.expectBalancedBooks();
  });

  test("is not lifted until every record is checked, however many there are", {
    tags: ["long"],
  }, async () => {
    const t = await openRestore();
    const agents = await Promise.all([1, 2, 3].map(() => withTransfers(t)));
    await t.sql(`insert into settings values ('earnings', '{"minPayoutPesewas":100}')`);
    for (const { ask } of agents) for (let one = 0; one < 9; one++) succeeded(await ask({ amount: 1 }));
    await recover(t.shop);
    expect(await t.finish(true)).toMatchObject({
      message: expect.stringContaining(`${27 - checksAtOnce} records`),
    });
    succeeded(await t.finish());
  });
});

describe("payouts", () => {
  test("one that waits in the backup and was sent since is paid once, and one reversed since comes back", async () => {
    const t = await openRestore();
    const [waiting, reversed] = [await t.asked(), await t.asked()];
    await t.payByTransfer(reversed);
    await t.backUp();
    await t.end("reversed");
    await t.payByTransfer(waiting);
    await t.restore();
    expect(await markPayoutPaid(t.shop, t.admin, { reference: waiting, note })).toMatchObject({
      code: "already_decided",
    });
    await Promise.all([t.compare(), t.compare()]);
    expect((await t.page()).settled.map(({ reference }) => reference)).toContain(reversed);
    await t.finishAndWait();
    expect(await t.payoutOf(waiting)).toMatchObject({ status: "paid", isByHand: false });
    expect([t.sends().length, await t.available(), await t.causes()]).toEqual([2, 7000, []]);
  });

  test("a transfer that the books lack stops the finish until it is booked, once", async () => {
    const t = await openRestore();
    succeeded(await cancelPayout(t.shop, t.agent, await t.asked()));
    await t.backUp();
    await t.sent();
    await t.end("failed");
    const reference = await t.asked();
    await t.payByTransfer(reference);
    await t.restore();
    expect(await t.finish(true)).toMatchObject({ message: expect.stringContaining("1 difference") });
    const agent = { username: t.agent.username, earnedPesewas: 10_000 };
    expect((await t.page()).differences).toMatchObject([{ reference, phone: payeePhone, agent }]);

    const book = (amount: number) =>
      bookLostTransfer(t.shop, t.admin, { reference, user: t.agent.phone, amount });
    expect(await book(31)).toMatchObject({ field: "amount" });
    expect((await Promise.all([book(30), book(30)])).filter(({ ok }) => ok)).toHaveLength(1);
    await t.finishAndWait();
    expect([(await t.payoutOf(reference)).status, await t.available()]).toEqual(["paid", 7000]);
    await t.end("reversed");
    expect([await t.available(), t.sends().length]).toEqual([10_000, 2]);
    await t.expectBalancedBooks();
  });

  test("what her earnings do not cover is a debt, which a transfer that then fails repays", {
    tags: ["long"],
  }, async () => {
    const t = await openRestore();
    const cancelled = succeeded(await t.ask({ amount: 90 })).reference;
    await t.backUp();
    succeeded(await cancelPayout(t.shop, t.agent, cancelled));
    const reference = await t.sent();
    await t.restore();
    await t.compare();
    const book = (amount: number) =>
      bookLostTransfer(t.shop, t.admin, { reference, user: t.agent.username, amount });
    expect(await book(10)).toMatchObject({ field: "amount" });
    succeeded(await book(30));
    expect(await getEarnings(t.shop, t.agent)).toMatchObject({ availablePesewas: 0, debtPesewas: 2000 });
    await t.expectBalancedBooks();
    succeeded(await t.finish());
    expect(await approvePayout(t.shop, t.admin, cancelled)).toMatchObject({ code: "payout_blocked" });
    await t.end("failed");
    expect([await t.available(), t.sends().length]).toEqual([1000, 1]);
    await t.expectBalancedBooks();
  });

  test("what she earned after the backup can be left out, in part or whole", { tags: ["long"] }, async () => {
    const t = await openRestore();
    await t.backUp();
    const [part, whole] = [await t.asked(), await t.asked()];
    for (const reference of [part, whole]) await t.payByTransfer(reference);
    await t.restore();
    await t.compare();
    succeeded(
      await bookLostTransfer(t.shop, t.admin, { reference: part, user: t.agent.username, amount: "12.50" }),
    );
    expect(await leaveOut(t.shop, t.admin, { kind: "payout", reference: whole })).toMatchObject({
      field: "note",
    });
    succeeded(await leaveOut(t.shop, t.admin, { kind: "payout", reference: whole, note }));
    await t.finishAndWait();
    expect([await t.available(), await t.causes()]).toEqual([8750, []]);
  });

  test("those paid by hand since are recorded once, whether the books have them or not", async () => {
    const t = await openRestore();
    const reference = await t.asked();
    await t.backUp();
    await t.restore();
    expect((await t.page("+233 24 400 0123")).waitingPayouts).toMatchObject([{ reference }]);
    expect((await t.page("0240000001")).waitingPayouts).toEqual([]);
    const lost = {
      user: t.agent.username,
      amount: "GH₵ 25",
      phone: "",
      note,
      idempotencyKey: "the same tap",
    };
    for (let tap = 0; tap < 2; tap++) {
      succeeded(await markPayoutPaid(t.shop, t.admin, { reference, note, idempotencyKey: "another tap" }));
      succeeded(await addPayoutByHand(t.shop, t.admin, lost));
    }
    await t.finishAndWait();
    expect(await approvePayout(t.shop, t.admin, reference)).toMatchObject({ code: "already_decided" });
    expect([await t.available(), t.sends()]).toEqual([4500, []]);
  });
});

describe("guests' refunds", () => {
  test.each([
    ["paid", true, 0],
    ["pending", false, 500],
  ])("one on offer that Paystack has since is %s, and is not sent again", async (state, isPaid, owed) => {
    const t = await openRestore();
    const bought = await t.rejectedOrder();
    await t.backUp();
    await t.refundByPaystack(bought, { isPaid });
    const lost = await t.rejectedOrder({ receiver: "0240000077" });
    await t.refundByPaystack(lost);
    await t.restore();
    await Promise.all([t.compare(), t.compare()]);
    expect([await t.stateOf(bought.reference), await t.owed()]).toEqual([state, owed]);
    expect((await t.page()).unknownRefunds).toMatchObject([
      { reference: lost.reference, amountPesewas: 500 },
    ]);
    await t.finishAndWait();
    if (!isPaid) await t.paystack.endRefund(bought.reference, "processed");
    await t.runJobs();
    expect([t.asks(), await t.owed(), await t.causes()]).toEqual([2, 0, []]);
    await t.expectBalancedBooks();
  });

  test("one for an order that was rejected since keeps the order from being sent, and is a difference until it is rejected", async () => {
    const t = await openRestore();
    const bought = await t.guestOrder({ network: "Telecel", offer: "10GB", receiver: "0200000099" });
    await t.backUp();
    await t.reject(bought.order);
    await t.refundByPaystack(bought);
    await t.restore();
    const resend = async () => succeeded(await settleRestored(t.shop, t.admin, [bought.order], "not_sent"));
    expect((await resend()).skipped).toMatchObject([{ refusal: stopped }]);
    expect(await t.finish()).toMatchObject({ code: "wrong_status" });
    expect((await resend()).skipped).toMatchObject([{ refusal: { code: "wrong_status" } }]);
    expect(await t.page()).toMatchObject({
      differences: [{ reference: bought.reference }],
      heldGuestOrders: 1,
    });
    succeeded(await moveOrder(t.shop, t.admin, bought.order, { status: "rejected", force: true }));
    await t.finishAndWait();
    expect([await t.stateOf(bought.reference), t.asks(), await t.causes()]).toEqual(["paid", 1, []]);
  });

  test.each([
    ["by_hand", "paid_by_hand"],
    ["delivered", "kept"],
  ] as const)("one that ended since as %s gives neither money nor a bundle again", async (outcome, state) => {
    const t = await openRestore();
    const { token, reference } = await t.rejectedOrder();
    const correct = () => correctGuestOrder(t.shop, token, { receiver: "0240000088" });
    await t.backUp();
    succeeded(await (outcome === "by_hand" ? t.act(reference, "by_hand") : correct()));
    await t.restore();
    expect((await t.page()).owedRefunds).toMatchObject([{ paymentReference: reference }]);
    const mark = () => markRefundSettled(t.shop, t.admin, { reference, outcome, note });
    expect((await Promise.all([mark(), mark()])).filter(({ ok }) => ok)).toHaveLength(1);
    await t.finishAndWait();
    expect((await correct()).ok).toBe(false);
    expect([await t.stateOf(reference), t.asks(), await t.owed()]).toEqual([state, 0, 0]);
  });

  test("a held order that Paystack has not refunded can be sent while the stop lasts", async () => {
    const t = await openRestore();
    const { order } = await t.guestOrder({ network: "Telecel", offer: "10GB", receiver: "0200000099" });
    await recover(t.shop);
    await t.compare();
    expect(succeeded(await settleRestored(t.shop, t.admin, [order], "not_sent")).moved).toHaveLength(1);
  });

  test("one that Paystack has sent cannot be recorded as paid by hand", { tags: ["long"] }, async () => {
    const t = await openRestore();
    const bought = await t.rejectedOrder();
    await t.backUp();
    await t.refundByPaystack(bought);
    await t.restore();
    const step = { reference: bought.reference, outcome: "by_hand", note } as const;
    expect(await markRefundSettled(t.shop, t.admin, step)).toMatchObject({ code: "wrong_status" });
    await t.finishAndWait();
    expect([await t.stateOf(bought.reference), await t.causes()]).toEqual(["paid", []]);
  });

  test.each([
    ["keep", 0],
    ["send", 1],
  ] as const)(
    "a payment that was open in the backup waits for an admin to %s it, even after the stop",
    async (action, asks) => {
      const t = await openRestore();
      const { token, reference } = await t.checkOut();
      await t.backUp();
      await t.paystack.pay(reference);
      await t.pass(hourMs);
      await t.restore();
      await recover(t.shop);
      await resumeWork(t.shop, t.admin);
      await t.finishAndWait();
      expect(await t.track(token)).toMatchObject({ order: null, refunds: [{ isHeld: true }] });
      expect([t.asks(), await t.causes()]).toEqual([0, ["guest_refund"]]);
      succeeded(await t.act(reference, action));
      await t.runJobs();
      expect([t.asks(), await t.causes()]).toEqual([asks, []]);
      await t.expectBalancedBooks();
    },
  );
});
