import { expect, test } from "vitest";
import { correctGuestOrder, takeGuestRefund } from "#domain/selling/guests";
import { moveOrder } from "#domain/selling/orders";
import { deliver } from "#tests/open-earnings";
import { openGuestRefunds } from "#tests/open-guest-refunds";
import { succeeded } from "#tests/results";
import { dayMs, minuteMs } from "#values/dates";

/** A guest's new order, while another guest's GH₵ 5.00 waits in the same wallet. */
async function besideAnother() {
  const t = await openGuestRefunds();
  const other = await t.rejectedOrder({ receiver: "0240000077" });
  const bought = await t.guestOrder();
  return {
    ...t,
    ...bought,
    /** Checks the admin's preview, and then books it. */
    async expectBooked(takenBackPesewas: number, lostPesewas: number): Promise<void> {
      const { due } = await t.details(bought.reference);
      expect(due).toMatchObject({ takenBackPesewas, lostPesewas });
      expect(succeeded(await t.book(bought.reference, due.pesewas / 100))).toMatchObject({
        takenBackPesewas,
        lostPesewas,
      });
      await t.expectBalancedBooks();
    },
    async expectOnlyTheOtherOwed(): Promise<void> {
      expect([await t.owed(), await t.shown(other.token)]).toEqual([500, "offered"]);
      await t.expectBalancedBooks();
    },
  };
}

test("a chargeback of a delivered order is a loss, and takes no other guest's money", async () => {
  const t = await besideAnother();
  await deliver(t, t.order);
  await t.chargeBack(t.reference);
  await t.expectBooked(0, 515);
  await t.expectOnlyTheOtherOwed();
});

test("a chargeback of an order that nobody has taken rejects it, and offers nothing", async () => {
  const t = await besideAnother();
  await t.chargeBack(t.reference);
  await t.expectBooked(500, 15);
  expect(await t.track(t.token)).toMatchObject({ status: "rejected", refunds: [{ state: "paid" }] });
  await t.expectOnlyTheOtherOwed();
});

test("an order that is rejected after its chargeback was booked is not offered again", async () => {
  const t = await besideAnother();
  succeeded(await moveOrder(t.shop, t.admin, t.order, { status: "processing" }));
  await t.chargeBack(t.reference);
  await t.expectBooked(0, 515);
  await t.reject(t.order);
  expect(await t.shown(t.token)).toBe("paid");
  await t.expectOnlyTheOtherOwed();
});

test.each(["before", "after"])(
  "a chargeback %s the offer stops every outcome, though it is not booked",
  async (when) => {
    const t = await besideAnother();
    if (when === "before") await t.chargeBack(t.reference);
    await t.reject(t.order);
    if (when === "after") await t.chargeBack(t.reference);
    expect(await correctGuestOrder(t.shop, t.token, { receiver: "0240000088" })).toMatchObject({
      code: "wrong_status",
    });
    expect(await t.act(t.reference, "by_hand")).toMatchObject({ code: "wrong_status" });
    succeeded(await takeGuestRefund(t.shop, t.token));
    await t.pass(dayMs, 2);
    expect(t.asks()).toBe(0);

    await t.expectBooked(500, 15);
    expect([await t.shown(t.token), await t.causes()]).toEqual(["paid", []]);
    await t.expectOnlyTheOtherOwed();
  },
);

test("a refund waits for an open dispute, and goes once that is declined", async () => {
  const t = await besideAnother();
  await t.reject(t.order);
  await t.paystack.dispute(t.reference);
  succeeded(await takeGuestRefund(t.shop, t.token));
  await t.runJobs();
  expect(t.asks()).toBe(0);
  await t.paystack.resolve(t.reference, "declined");
  await t.runJobs();
  expect(t.asks()).toBe(1);
});

test("an outside refund of a part leaves the rest owed, and is not taken for the shop's own", async () => {
  const t = await besideAnother();
  await t.reject(t.order);
  await t.paystack.refund(t.reference, { amount: 250 });
  await t.expectBooked(250, 0);
  expect((await t.track(t.token)).refunds).toMatchObject([
    { state: "offered", amountPesewas: 250, canCorrect: false },
  ]);
  succeeded(await takeGuestRefund(t.shop, t.token));
  await t.pass(minuteMs);
  expect([await t.stateOf(t.reference), await t.causes()]).toEqual(["pending", []]);
  await t.paystack.endRefund(t.reference, "processed");
  await t.runJobs();
  expect(t.paystack.refunds).toMatchObject([{ amount: 250 }, { amount: 250 }]);
  expect([await t.stateOf(t.reference), await t.causes()]).toEqual(["paid", []]);
  await t.expectOnlyTheOtherOwed();
});

test.each(["pending", "needs-attention"])(
  "a chargeback of the fee while the shop's own refund is %s is a loss, booked once that has ended",
  async (status) => {
    const t = await besideAnother();
    await t.reject(t.order);
    succeeded(await takeGuestRefund(t.shop, t.token));
    await t.runJobs();
    if (status !== "pending") await t.paystack.endRefund(t.reference, status);
    await t.runJobs();
    await t.chargeBack(t.reference);
    expect(await t.book(t.reference, 0.15)).toMatchObject({ ok: false });
    await t.paystack.endRefund(t.reference, "processed");
    await t.runJobs();
    expect((await t.details(t.reference)).due).toMatchObject({ pesewas: 15, feePesewas: 15 });
    await t.expectBooked(0, 15);
    await t.expectOnlyTheOtherOwed();
  },
);

test("a chargeback after a payment by hand is a loss", async () => {
  const t = await besideAnother();
  await t.reject(t.order);
  succeeded(await t.act(t.reference, "by_hand"));
  await t.chargeBack(t.reference);
  await t.expectBooked(0, 515);
  await t.expectOnlyTheOtherOwed();
});
