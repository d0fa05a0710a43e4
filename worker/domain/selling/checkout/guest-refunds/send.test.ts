import { describe, expect, test } from "vitest";
import { commit } from "#domain/kernel";
import { restoreStop } from "#domain/money/wallet";
import { correctGuestOrder, takeGuestRefund } from "#domain/selling/guests";
import { openGuestRefunds } from "#tests/open-guest-refunds";
import { succeeded } from "#tests/results";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { slowPollGapMs } from "../prompts/poll";
import { eagerRefundMs } from "./poll";

/** A guest has chosen the refund of GH₵ 5.00, and its job has not run. */
async function chosen() {
  const t = await openGuestRefunds();
  const bought = await t.rejectedOrder();
  succeeded(await takeGuestRefund(t.shop, bought.token));
  return { ...t, ...bought };
}

describe("a refund through Paystack", () => {
  test.each([
    ["before", true],
    ["after", false],
  ])(
    "is owed until it is paid, and asks for no reversal, with its webhook %s the reply",
    async (_, tellsAtOnce) => {
      const t = await chosen();
      // It counts even an incident that was opened only for a moment.
      const everOpened = () => t.sql("select seq from sqlite_sequence where name = 'concerns'");
      const before = await everOpened();
      t.paystack.refunding.tellsAtOnce = tellsAtOnce;
      await t.runJobs();
      if (!tellsAtOnce) await t.paystack.tellRefund(t.paystack.refunds[0]);
      await t.runJobs();
      expect([await t.shown(t.token), await t.owed(), await t.causes()]).toEqual(["pending", 500, []]);
      await t.expectBalancedBooks();

      await t.paystack.endRefund(t.reference, "processed");
      expect((await t.details(t.reference)).due).toBeNull();
      await t.runJobs();
      expect([await t.shown(t.token), await t.owed()]).toEqual(["paid", 0]);
      expect(t.paystack.refunds).toMatchObject([{ amount: 500 }]);
      expect(await t.book(t.reference, 5)).toMatchObject({ code: "wrong_status" });
      expect(await everOpened()).toEqual(before);
      await t.expectBalancedBooks();
    },
  );

  test("whose webhooks are lost is found by the sweep", async () => {
    const t = await chosen();
    await t.runJobs();
    await t.pass(dayMs);
    t.calls.length = 0;
    await t.pass(11 * hourMs);
    expect(t.calls.filter(({ url }) => url.includes("/paystack/"))).toEqual([]);
    await t.paystack.endRefund(t.reference, "processed", { quietly: true });
    await t.pass(hourMs);
    expect([await t.shown(t.token), t.paystack.refunds.length, await t.causes()]).toEqual(["paid", 1, []]);
    await t.expectBalancedBooks();
  });

  test.each([
    ["processed", "paid"],
    ["failed", "failed"],
  ] as const)("is found %s by its id when there is neither list nor webhook", async (end, state) => {
    const t = await chosen();
    t.paystack.refunding.tellsAtOnce = false;
    t.paystack.refundList.status = 404;
    await t.runJobs();
    await t.paystack.endRefund(t.reference, end, { quietly: true });
    await t.pass(minuteMs);
    expect([t.asks(), await t.stateOf(t.reference)]).toEqual([1, state]);
    await t.expectBalancedBooks();
  });

  test("is looked up for a guest who is watching, and only as often as their allowance goes", async () => {
    const t = await chosen();
    await t.runJobs();
    t.clock.now += eagerRefundMs;
    t.calls.length = 0;
    for (let polls = 0; polls < 3; polls++) {
      expect(await t.shown(t.token)).toBe("pending");
      await t.runJobs();
    }
    expect(t.callsTo("/refund?")).toBe(1);
    await t.paystack.endRefund(t.reference, "processed", { quietly: true });
    t.clock.now += slowPollGapMs;
    await t.shown(t.token);
    await t.runJobs();
    expect([await t.shown(t.token), t.paystack.refunds.length]).toEqual(["paid", 1]);
    await t.expectBalancedBooks();
  });

  test("that a moment's silence from Paystack held up is sent at the guest's next poll", async () => {
    const t = await chosen();
    t.paystack.refundList.status = 503;
    await t.runJobs();
    t.paystack.refundList.status = 200;
    await t.shown(t.token);
    await t.runJobs();
    expect([t.asks(), await t.stateOf(t.reference)]).toEqual([1, "pending"]);
  });

  test("that started by itself, for a payment that bought nothing, can be asked for without harm", async () => {
    const t = await openGuestRefunds();
    const { token, reference } = await t.checkOut();
    await t.sql("update payments set line = null");
    await t.paystack.approve(reference);
    expect(await t.api.post(`/guest/order/${token}/refund`)).toMatchObject({
      status: 200,
      body: { status: "rejected", refund: "pending" },
    });
    await t.runJobs();
    expect(t.paystack.refunds).toMatchObject([{ amount: 515 }]);
    await t.expectBalancedBooks();
  });

  test("starts by itself after three days, and not before", async () => {
    const t = await openGuestRefunds();
    const { token } = await t.rejectedOrder();
    await t.pass(3 * dayMs - minuteMs);
    expect([await t.shown(token), t.asks()]).toEqual(["offered", 0]);
    await t.pass(minuteMs);
    expect([await t.shown(token), t.asks()]).toEqual(["pending", 1]);
  });

  test("is not asked for while Paystack's list cannot be read, and an admin may pay after an hour", async () => {
    const t = await chosen();
    t.paystack.refundList.status = 503;
    await t.runJobs();
    expect(await t.act(t.reference, "by_hand")).toMatchObject({ code: "wrong_status" });
    await t.pass(2 * hourMs, 2);
    expect([t.asks(), await t.causes()]).toEqual([0, ["guest_refund"]]);
    succeeded(await t.act(t.reference, "by_hand"));
    t.paystack.refundList.status = 200;
    await t.pass(dayMs);
    expect([t.asks(), await t.causes()]).toEqual([0, []]);
    await t.expectBalancedBooks();
  });

  test("is asked for once when the database's answer to the claim is lost", async () => {
    const t = await chosen();
    t.database.failNext("after", /update "guest_refunds" set "state"/);
    await t.runJobs();
    expect([t.asks(), await t.stateOf(t.reference)]).toEqual([1, "pending"]);
  });
});

describe("a lost reply", () => {
  test("is looked up, and never repeated", async () => {
    const t = await chosen();
    t.paystack.refunding.tellsAtOnce = false;
    t.failNextAsk("drop");
    await t.runJobs();
    await t.pass(hourMs, 2);
    expect([t.asks(), await t.stateOf(t.reference), await t.causes()]).toEqual([1, "pending", []]);
  });

  test("that cannot be found goes to an admin, and nothing replaces it until they say so", async () => {
    const t = await chosen();
    t.failNextAsk("down");
    await t.runJobs();
    expect(await t.act(t.reference, "found_none")).toMatchObject({ code: "wrong_status" });
    await t.pass(hourMs, 2);
    expect([t.asks(), await t.stateOf(t.reference), await t.causes()]).toEqual([
      1,
      "unknown",
      ["guest_refund"],
    ]);
    for (const action of ["by_hand", "send"] as const) {
      expect(await t.act(t.reference, action)).toMatchObject({ code: "wrong_status" });
    }
    expect(await correctGuestOrder(t.shop, t.token, { receiver: "0240000088" })).toMatchObject({ ok: false });

    succeeded(await t.act(t.reference, "found_none"));
    succeeded(await t.act(t.reference, "send"));
    await t.runJobs();
    expect([t.paystack.refunds.length, await t.stateOf(t.reference), await t.causes()]).toEqual([
      1,
      "pending",
      [],
    ]);
    await t.expectBalancedBooks();
  });

  test("is not sent again on an admin's mistaken word, while Paystack shows a refund under way", async () => {
    const t = await chosen();
    Object.assign(t.paystack.refunding, { tellsAtOnce: false });
    t.paystack.refundList.status = 404;
    t.failNextAsk("drop");
    await t.runJobs();
    await t.pass(hourMs);
    succeeded(await t.act(t.reference, "found_none"));
    for (const action of ["by_hand", "send"] as const) {
      expect(await t.act(t.reference, action)).toMatchObject({
        message: expect.stringMatching(/already sending/),
      });
    }
    await t.paystack.endRefund(t.reference, "processed");
    await t.runJobs();
    expect([t.asks(), await t.stateOf(t.reference), await t.causes()]).toEqual([1, "paid", []]);
    await t.expectBalancedBooks();
  });

  test("is settled by what Paystack's dashboard shows, and its late webhook books nothing more", async () => {
    const t = await chosen();
    t.paystack.refunding.tellsAtOnce = false;
    t.paystack.refundList.status = 404;
    t.failNextAsk("drop");
    await t.runJobs();
    await t.paystack.endRefund(t.reference, "processed", { quietly: true });
    await t.pass(hourMs);
    expect(await t.causes()).toEqual(["guest_refund"]);
    succeeded(await t.act(t.reference, "found_paid"));
    t.paystack.refundList.status = 200;
    await t.paystack.tellRefund(t.paystack.refunds[0]);
    await t.runJobs();
    expect([await t.shown(t.token), await t.owed(), await t.causes()]).toEqual(["paid", 0, []]);
    await t.expectBalancedBooks();
  });
});

describe("a refund that does not go through", () => {
  test("can be paid by hand once it has failed, with a note and an audit entry", async () => {
    const t = await chosen();
    await t.runJobs();
    expect(await t.act(t.reference, "by_hand")).toMatchObject({ code: "wrong_status" });
    await t.paystack.endRefund(t.reference, "failed");
    await t.runJobs();
    expect([await t.shown(t.token), await t.causes()]).toEqual(["pending", ["guest_refund"]]);

    expect(await t.act(t.reference, "by_hand", " ")).toMatchObject({ field: "note" });
    succeeded(await t.act(t.reference, "by_hand", "MoMo 123"));
    expect(await t.act(t.reference, "by_hand")).toMatchObject({ code: "already_decided" });
    expect([await t.shown(t.token), await t.owed(), await t.causes()]).toEqual(["paid", 0, []]);
    expect(
      await t.sql("select actor_id from audit_log where deed like '%5.00 to 0240000099%MoMo 123'"),
    ).toEqual([{ actor_id: t.admin.id }]);
    await t.expectBalancedBooks();
  });

  test("can be sent again, and neither try is taken for the other", async () => {
    const t = await chosen();
    for (const end of ["failed", "failed", "processed"] as const) {
      await t.runJobs();
      await t.paystack.tellRefund(t.paystack.refunds[0]);
      await t.runJobs();
      expect(await t.stateOf(t.reference)).toBe("pending");
      await t.paystack.endRefund(t.reference, end);
      await t.runJobs();
      if (end === "failed") succeeded(await t.act(t.reference, "send"));
    }
    expect([t.asks(), await t.stateOf(t.reference), await t.causes()]).toEqual([3, "paid", []]);
    await t.expectBalancedBooks();
  });

  test("waits for an admin when Paystack refuses it", async () => {
    const t = await chosen();
    t.paystack.refunding.hasFunds = false;
    await t.pass(hourMs, 2);
    expect((await t.details(t.reference)).guestRefund).toMatchObject({
      state: "failed",
      problem: expect.stringMatching(/balance there is too low/),
    });
    expect([t.asks(), await t.causes()]).toEqual([1, ["guest_refund"]]);
  });

  test("for lack of the payer's details is still Paystack's to pay, so nothing takes its place", async () => {
    const t = await chosen();
    await t.runJobs();
    await t.paystack.endRefund(t.reference, "needs-attention");
    await t.runJobs();
    expect([await t.stateOf(t.reference), await t.causes()]).toEqual(["needs_details", ["guest_refund"]]);
    expect(await t.act(t.reference, "send")).toMatchObject({ code: "wrong_status" });
    expect(await t.act(t.reference, "by_hand")).toMatchObject({ code: "wrong_status" });

    await t.paystack.endRefund(t.reference, "processed");
    await t.runJobs();
    expect([await t.stateOf(t.reference), await t.causes(), t.asks()]).toEqual(["paid", [], 1]);
    await t.expectBalancedBooks();
  });
});

describe("a refund that the shop has no record of", () => {
  test.each(["startRefund", "refund"] as const)("is not sent a second time (%s)", async (start) => {
    const t = await chosen();
    await t.paystack[start](t.reference, { amount: 500, quietly: true });
    await t.runJobs();
    if (start === "startRefund") await t.paystack.endRefund(t.reference, "processed");
    await t.runJobs();
    expect([t.asks(), await t.stateOf(t.reference), await t.causes()]).toEqual([0, "paid", []]);
    await t.expectBalancedBooks();
  });

  test("stops a correction and a payment by hand", async () => {
    const t = await openGuestRefunds();
    const { token, reference } = await t.rejectedOrder();
    await t.paystack.refund(reference, { amount: 500, quietly: true });
    expect(await correctGuestOrder(t.shop, token, { receiver: "0240000088" })).toMatchObject({
      code: "wrong_status",
    });
    expect(await t.act(reference, "by_hand")).toMatchObject({
      message: expect.stringMatching(/already sent/),
    });
  });
});

test("nothing is chosen, sent or recorded after a restore, and it all goes on afterwards", async () => {
  const t = await chosen();
  const other = await t.rejectedOrder({ receiver: "0240000077" });
  await commit(t.shop.db, [restoreStop.change(t.shop.db, { isStopped: true })]);
  const stopped = { code: "stopped_after_restore" };
  expect(await takeGuestRefund(t.shop, other.token)).toMatchObject(stopped);
  expect(await correctGuestOrder(t.shop, other.token, { receiver: "0240000088" })).toMatchObject(stopped);
  expect(await t.act(other.reference, "by_hand")).toMatchObject(stopped);
  await t.pass(4 * dayMs, 2);
  expect([t.asks(), await t.shown(other.token)]).toEqual([0, "offered"]);

  await commit(t.shop.db, [restoreStop.change(t.shop.db, { isStopped: false })]);
  await t.pass(minuteMs);
  expect(t.asks()).toBe(2);
  await t.expectBalancedBooks();
});
