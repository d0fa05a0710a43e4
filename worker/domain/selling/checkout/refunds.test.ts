import { describe, expect, test } from "vitest";
import { listStatement } from "#domain/money/wallet";
import { openCards } from "#tests/open-cards";
import { oneGb } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { dayMs, minuteMs } from "#values/dates";
import { creditMismatch } from "./correct-payment";
import { returnFromCheckout } from "./follow-payment";
import { getOwnPayment, listUnconfirmedPayments } from "./own-payments";
import { dismissPayment, verifyAgain } from "./review-payments";

describe("a refund", () => {
  test("is booked once at Paystack's amount, and the last part includes the fee", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp();
    expect(await t.book(reference, 50)).toMatchObject({ code: "wrong_status" });
    await t.paystack.refund(reference, { amount: 5000 });
    expect((await t.file(reference)).due).toMatchObject({ pesewas: 5000, feePesewas: 0, lostPesewas: 0 });
    expect(await t.book(reference, 206)).toMatchObject({ field: "amount" });
    expect(tally(await atOnce(4, () => t.book(reference, 50)))).toEqual({ ok: 1, already_decided: 3 });
    expect([await t.balanceOf(t.buyer), await t.alerts()]).toEqual([15_000, {}]);
    expect((await t.buyer.api.get(`/payment/${reference}`)).body).toMatchObject({
      status: "paid",
      reversed: 50,
    });

    await t.paystack.refund(reference);
    expect((await t.file(reference)).due).toMatchObject({
      pesewas: 15_600,
      feePesewas: 600,
      lostPesewas: 600,
    });
    expect((await t.alerts()).payment_refunded).toContain("156.00, of which GH₵ 6.00 is the payment fee");
    expect(succeeded(await t.book(reference, 156))).toMatchObject({ status: "reversed", lostPesewas: 600 });
    const { rows } = succeeded(await listStatement(t.shop, t.buyer, { size: 2 }));
    expect(rows).toMatchObject([-15_000, -5000].map((changePesewas) => ({ changePesewas, reference })));
    await t.expectBalancedBooks();
  });

  test("of the same amount as another is a second refund, and a repeated or late webhook is none", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp();
    t.paystack.faults.set("repeat");
    for (const balance of [15_000, 10_000]) {
      await t.paystack.refund(reference, { amount: 5000 });
      succeeded(await t.book(reference, 50));
      const data = { transaction_reference: reference, amount: 5000 };
      await Promise.all(
        ["processed", "pending", "processing", "failed"].map((stage) =>
          t.paystack.send(`refund.${stage}`, data),
        ),
      );
      expect(await t.book(reference, 50)).toMatchObject({ code: "already_decided" });
      expect([await t.balanceOf(t.buyer), await t.alerts()]).toEqual([balance, {}]);
    }
    await t.expectBalancedBooks();
  });

  test("that ends after a later one is still booked at its own amount", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp();
    await t.paystack.startRefund(reference, { amount: 5000 });
    await t.paystack.refund(reference, { amount: 3000 });
    succeeded(await t.book(reference, 30));
    await t.paystack.endRefund(reference, "processed");
    expect((await t.file(reference)).due).toMatchObject({ refundAmount: 5000, pesewas: 5000 });
  });

  test("that is reported while Paystack is down is not counted again when it is listed", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp();
    t.paystack.faults.set("down");
    await t.paystack.refund(reference, { amount: 5000 });
    await t.paystack.refund(reference, { amount: 5000 });
    succeeded(await t.book(reference, 50));
    expect((await t.file(reference)).due).toBeNull();
    t.paystack.faults.clear();
    await t.pass(minuteMs);
    expect(tally(await atOnce(3, () => t.book(reference, 50)))).toEqual({ ok: 1, already_decided: 2 });
    expect(await t.balanceOf(t.buyer)).toBe(10_000);
    await t.expectBalancedBooks();
  });

  test.each(["id", "refund_reference"])("is told from its twin by a webhook's %s alone", async (field) => {
    const t = await openCards();
    const reference = await t.paidTopUp();
    t.paystack.faults.set("down");
    for (const [stage, name] of [
      ["processed", "1"],
      ["pending", null],
      ["processed", "2"],
      ["processed", "1"],
    ]) {
      await t.paystack.send(`refund.${stage}`, {
        transaction_reference: reference,
        amount: "5000",
        [field]: name,
      });
    }
    expect((await t.file(reference)).refunds.map(({ status }) => status)).toEqual(["processed", "processed"]);
  });

  test("whose webhook is lost is found by Verify again, behind a page of other refunds", async () => {
    const t = await openCards();
    const [reference, other] = [await t.paidTopUp(), await t.paidTopUp()];
    await t.paystack.refund(reference, { amount: 3000, quietly: true });
    await atOnce(120, () => t.paystack.refund(other, { amount: 1, quietly: true }));
    succeeded(await verifyAgain(t.shop, t.admin, reference));
    expect(await t.file(reference)).toMatchObject({
      due: { pesewas: 3000 },
      refunds: [{ status: "processed" }],
    });
  });

  test("with no amount from Paystack is booked once at the admin's, and not again when it is listed", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp();
    t.paystack.transactions.get(reference).status = "reversed";
    succeeded(await verifyAgain(t.shop, t.admin, reference));
    expect((await t.alerts()).payment_refunded).toContain("gives no amount");
    expect(await t.book(reference, 206.01)).toMatchObject({ field: "amount" });
    expect(tally(await atOnce(2, () => t.book(reference, 80)))).toEqual({ ok: 1, already_decided: 1 });
    await t.paystack.refund(reference, { amount: 8000 });
    expect([(await t.file(reference)).due, await t.alerts()]).toEqual([null, {}]);
    await t.expectBalancedBooks();
  });

  test("in another currency is booked at the rate of the admin's credit", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp({ amount: 100_000, currency: "NGN" });
    succeeded(await creditMismatch(t.shop, t.admin, { reference, amount: 8 }));
    await t.paystack.refund(reference, { amount: 25_000 });
    expect((await t.file(reference)).due).toMatchObject({ refund: "250.00 NGN", pesewas: 200 });
  });
});

describe.each([404, 503] as const)("while the list of refunds answers %i", (status) => {
  async function openUnlisted() {
    const t = await openCards();
    t.paystack.refundList.status = status;
    return t;
  }

  test("each refund is booked once from its webhooks, and not again when the list is back", async () => {
    const t = await openUnlisted();
    const reference = await t.paidTopUp();
    for (const amount of [50, 156]) {
      await t.paystack.refund(reference, { amount: amount * 100 });
      expect(tally(await atOnce(2, () => t.book(reference, amount)))).toEqual({ ok: 1, already_decided: 1 });
    }
    t.paystack.refundList.status = 200;
    succeeded(await verifyAgain(t.shop, t.admin, reference));
    expect(await t.file(reference)).toMatchObject({ due: null, refunds: [{}, {}], incidents: [] });
    await t.expectBalancedBooks();
  });

  test("a refund that had an id is ended by a webhook that has only a reference", async () => {
    const t = await openUnlisted();
    const reference = await t.paidTopUp();
    const data = { transaction_reference: reference, amount: "5000" };
    await t.paystack.startRefund(reference, { amount: 5000 });
    await t.paystack.send("refund.needs-attention", { ...data, id: "77", refund_reference: "TRF_1" });
    await t.paystack.endRefund(reference, "processed", { quietly: true });
    await t.paystack.send("refund.processed", { ...data, refund_reference: "132013318360" });
    succeeded(await t.book(reference, 50));
    expect(await t.file(reference)).toMatchObject({ refunds: [{ status: "processed" }], incidents: [] });
  });

  test.each([false, true])(
    "a second equal refund is booked once by its total (quietly: %s)",
    async (quietly) => {
      const t = await openUnlisted();
      const reference = await t.paidTopUp();
      for (const total of [50, 100]) {
        await t.paystack.refund(reference, { amount: 5000, quietly });
        await verifyAgain(t.shop, t.admin, reference);
        expect(tally(await atOnce(2, () => t.book(reference, total)))).toEqual({ ok: 1, already_decided: 1 });
      }
      t.paystack.refundList.status = 200;
      succeeded(await verifyAgain(t.shop, t.admin, reference));
      expect(await t.file(reference)).toMatchObject({ due: null, mayEnterTotal: false, incidents: [] });
      expect(await t.balanceOf(t.buyer)).toBe(10_000);
      await t.expectBalancedBooks();
    },
  );

  test("a total that is only an overpayment's excess books nothing", async () => {
    const t = await openUnlisted();
    const reference = await t.paidTopUp({ amount: 30_000 });
    await t.paystack.refund(reference, { amount: 9400, quietly: true });
    await verifyAgain(t.shop, t.admin, reference);
    expect(await t.book(reference, 94)).toMatchObject({ code: "wrong_status" });
  });
});

describe("the list of refunds", () => {
  test("is not waited for when it answers 404, so the rest of a part refund can be credited", async () => {
    const t = await openCards();
    t.paystack.refundList.status = 404;
    const reference = await t.paidTopUp({ amount: 10_000 });
    await t.paystack.refund(reference, { amount: 4000 });
    succeeded(await creditMismatch(t.shop, t.admin, { reference, amount: 60 }));
    expect(await t.sql("select 1 from jobs where kind = 'check_refunds'")).toEqual([]);
  });

  test("is asked for again when it was down, so a part refund is not left as a whole one", async () => {
    const t = await openCards();
    t.paystack.refundList.status = 503;
    const reference = await t.paidTopUp({ quietly: true });
    await t.paystack.refund(reference, { amount: 5000, quietly: true });
    await returnFromCheckout(t.shop, null, reference);
    t.paystack.refundList.status = 200;
    await t.pass(minuteMs);
    expect((await t.file(reference)).creditableAmount).toBe(15_600);
  });

  test("does not hold back a refund that its webhook calls processed", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp();
    await t.paystack.startRefund(reference, { amount: 5000 });
    await t.paystack.send("refund.processed", { transaction_reference: reference, amount: 5000 });
    expect((await t.file(reference)).due).toMatchObject({ pesewas: 5000 });
  });
});

describe("an overpayment", () => {
  test("says what was credited, and refunding the excess asks for no reversal", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp({ amount: 30_000 });
    expect((await t.alerts()).payment_mismatch).toContain(
      "settled with GH₵ 206.00, and GH₵ 94.00 is still owed",
    );
    await t.paystack.refund(reference, { amount: 9400 });
    expect([await t.alerts(), (await t.file(reference)).due]).toEqual([{}, null]);
    expect(await t.book(reference, 94)).toMatchObject({ code: "wrong_status" });
    await t.paystack.refund(reference, { amount: 1000 });
    expect((await t.file(reference)).due.pesewas).toBe(1000);
  });

  test("is not Paystack's own fee, passed on to the payer", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp({ amount: 21_010 });
    await t.paystack.refund(reference, { amount: 5000 });
    succeeded(await t.book(reference, 50));
    await t.paystack.refund(reference);
    expect((await t.file(reference)).due.pesewas).toBe(15_600);
  });
});

describe("a payment in reversal-pending", () => {
  test("is credited by no webhook, return, sweep or admin, until the refund fails", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp({ quietly: true });
    await t.paystack.startRefund(reference, { quietly: true });
    await t.paystack.send("charge.success", { reference });
    await t.pass(2 * minuteMs, 2);
    succeeded(await verifyAgain(t.shop, t.admin, reference));
    const returned = succeeded(await returnFromCheckout(t.shop, null, reference));
    expect(returned).toMatchObject({ status: "open", openState: "being_returned" });
    expect(await t.balanceOf(t.buyer)).toBe(0);
    await t.paystack.endRefund(reference, "failed");
    expect(await t.balanceOf(t.buyer)).toBe(20_000);
    await t.expectBalancedBooks();
  });

  test("cannot be credited as a mismatch, nor can one that Paystack cannot be asked about", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp({ amount: 10_000 });
    const credit = (amount: number) => creditMismatch(t.shop, t.admin, { reference, amount });
    t.paystack.faults.set("down", 1);
    expect(await credit(100)).toMatchObject({ code: "card_unavailable" });
    await t.paystack.startRefund(reference, { amount: 4000, quietly: true });
    expect(await credit(100)).toMatchObject({ code: "wrong_status" });
    await t.paystack.endRefund(reference, "processed", { quietly: true });
    expect((await credit(100)).message).toMatch(/60\.00 is left after/);
    succeeded(await credit(60));
    expect([await t.balanceOf(t.buyer), await t.alerts(), (await t.file(reference)).due]).toEqual([
      6000,
      {},
      null,
    ]);
    await t.expectBalancedBooks();
  });

  test("leaves what a part refund did not take for an admin to credit", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp({ quietly: true });
    await t.paystack.refund(reference, { amount: 5000 });
    expect(await t.file(reference)).toMatchObject({
      payment: { status: "mismatch" },
      creditableAmount: 15_600,
    });
    await t.paystack.refund(reference);
    expect(await t.file(reference)).toMatchObject({
      payment: { status: "returned" },
      creditableAmount: null,
    });
    expect(Object.keys(await t.alerts())).toEqual(["payment_refunded"]);
  });
});

describe("an alert", () => {
  test("follows a refund to its end, under Needs attention and in the admin's chat", async () => {
    const t = await openCards();
    const chat = await t.chatOf(t.admin);
    const reference = await t.paidTopUp();
    async function expectToSay(words: string): Promise<void> {
      await t.pass(minuteMs, 2);
      expect((await t.alerts()).payment_refunded).toContain(words);
      expect(chat.messages.map(({ text }) => text.replaceAll("\u00a0", " "))).toEqual([
        expect.stringContaining(words),
      ]);
    }
    await t.paystack.startRefund(reference, { amount: 5000 });
    await expectToSay("is sending GH₵ 50.00 back");
    expect(await t.book(reference, 50)).toMatchObject({ code: "wrong_status" });
    await t.paystack.endRefund(reference, "failed");
    await expectToSay("A refund of GH₵ 50.00 failed");
    await t.paystack.refund(reference, { amount: 5000 });
    await expectToSay("Still to book as a reversal: GH₵ 50.00.");
    succeeded(await t.book(reference, 50));
    await t.pass(minuteMs, 2);
    expect(chat.last().text).toContain(`Settled by ${t.admin.username}`);
  });

  test("of a dispute ends when it is declined, and becomes a refund to book when it is accepted", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp();
    await t.paystack.dispute(reference);
    expect((await t.alerts()).payment_disputed).toContain("answer it");
    const { id } = t.paystack.disputes.get(reference);
    await t.paystack.resolve(reference, "declined");
    await t.paystack.send("charge.dispute.remind", { id, transaction: { reference }, refund_amount: 20_600 });
    expect(await t.alerts()).toEqual({});

    await t.paystack.dispute(reference, { amount: 7000 });
    expect((await t.alerts()).payment_disputed).toContain("70.00");
    await t.paystack.resolve(reference, "merchant-accepted");
    expect(Object.keys(await t.alerts())).toEqual(["payment_refunded"]);
    expect(tally(await atOnce(2, () => t.book(reference, 70)))).toEqual({ ok: 1, already_decided: 1 });
  });

  test("that was dismissed returns only with something new to say", async () => {
    const t = await openCards();
    const reference = await t.paidTopUp();
    await t.paystack.refund(reference, { amount: 5000 });
    succeeded(await dismissPayment(t.shop, t.admin, reference));
    await t.paystack.dispute(reference);
    expect(Object.keys(await t.alerts())).toEqual(["payment_disputed"]);
    await t.paystack.refund(reference, { amount: 100 });
    expect((await t.alerts()).payment_refunded).toContain("51.00");
  });
});

describe("an unconfirmed payment", () => {
  test("is not called unpaid when Paystack cannot be asked", async () => {
    const t = await openCards();
    const reference = await t.checkOut();
    const progress = async () => (await t.buyer.api.get(`/payment/${reference}`)).body.progress;
    t.paystack.faults.set("down", 2);
    expect(await progress()).toBe("unknown");
    expect(succeeded(await returnFromCheckout(t.shop, null, reference)).openState).toBe("unknown");
    expect(await progress()).toBe("unpaid");
  });

  test("is listed for its payer until it settles, is given up, or the wallet pays in its place", async () => {
    const t = await openCards();
    const listed = async (user = t.buyer) =>
      (await listUnconfirmedPayments(t.shop, user)).map(({ reference }) => reference);
    const [abandoned, short] = [await t.checkOut(), await t.paidTopUp({ amount: 100 })];
    await t.paidTopUp();
    const send = (path: string) => t.buyer.api.post(path, oneGb, { "Idempotency-Key": "one" });
    const { reference } = (await send("/order/checkout")).body;
    expect([await listed(), await listed(t.admin)]).toEqual([[reference, short, abandoned], []]);
    await send("/order/create");
    expect(await listed()).toEqual([short, abandoned]);
    expect(succeeded(await getOwnPayment(t.shop, t.buyer, reference)).isPaidAnotherWay).toBe(true);
    await t.pass(4 * dayMs);
    expect(await listed()).toEqual([short]);
  });
});
