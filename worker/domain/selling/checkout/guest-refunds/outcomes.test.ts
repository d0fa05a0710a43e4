import { describe, expect, test } from "vitest";
import { commit } from "#domain/kernel";
import { sweep } from "#domain/kernel/outbox";
import { recountBooks } from "#domain/office/books";
import { creditMismatch, getOrderPayment, getOrderRefund, settleGuestRefund } from "#domain/selling/checkout";
import { correctGuestOrder, promptAgain, takeGuestRefund } from "#domain/selling/guests";
import { openingHours } from "#domain/selling/hours";
import { moveOrders, refundOrder } from "#domain/selling/orders";
import { useLocalD1 } from "#tests/object-database";
import { deliver } from "#tests/open-earnings";
import { openGuestRefunds } from "#tests/open-guest-refunds";
import { openStore } from "#tests/open-store";
import { atOnce, succeeded, tally } from "#tests/results";
import { dayMs, minuteMs } from "#values/dates";

const receiver = "0240000088";

describe("what a guest is owed", () => {
  test("is the price without the fee, whether the order is rejected with others or refunded after completion", async () => {
    const t = await openGuestRefunds();
    const [first, second, third] = await atOnce(3, (place) =>
      t.guestOrder({ receiver: `024000007${place}` }),
    );
    expect(await t.shown(first.token)).toBeNull();
    succeeded(await moveOrders(t.shop, t.admin, [first.order, second.order], { status: "rejected" }));
    await deliver(t, third.order);
    succeeded(await refundOrder(t.shop, t.admin, third.order, { reason: "It never came" }));
    for (const { token } of [first, second, third]) {
      expect((await t.track(token)).refunds).toMatchObject([
        { state: "offered", amountPesewas: 500, canCorrect: true, offerEndsAt: t.clock.now + 3 * dayMs },
      ]);
    }
    expect(await t.owed()).toBe(1500);
    await t.expectBalancedBooks();
  });

  test("is all of a second payment, which goes back by itself", async () => {
    const t = await openGuestRefunds();
    const { token, reference } = await t.checkOut();
    await t.pass(4 * minuteMs);
    succeeded(await promptAgain(t.shop, token));
    const second = t.paystack.lastPrompt().reference;
    await t.paystack.pay(reference);
    await t.paystack.pay(second);
    expect(await t.owed()).toBe(515);
    await t.expectBalancedBooks();
    await t.runJobs();
    expect(t.paystack.refunds).toMatchObject([{ amount: 515, transaction: { reference: second } }]);
    expect(await takeGuestRefund(t.shop, token)).toMatchObject({ code: "wrong_status" });

    await t.paystack.endRefund(second, "processed");
    await t.runJobs();
    expect(await t.track(token)).toMatchObject({
      status: "pending",
      refunds: [{ state: "paid", isForOrder: false }],
    });
    expect(await t.sql("select cause from transfers where kind = 'card_fee'")).toEqual([
      { cause: reference },
    ]);
    expect([await t.owed(), await t.causes()]).toEqual([0, []]);
    await t.expectBalancedBooks();
  });

  test("is all that was charged when the bundle went out of stock meanwhile", async () => {
    const t = await openGuestRefunds();
    const { token, reference } = await t.checkOut();
    await t.sql("update products set status = 'out of stock'");
    await t.paystack.pay(reference, { amount: 600 });
    await t.runJobs();
    expect(await t.track(token)).toMatchObject({
      status: "rejected",
      refunds: [{ state: "pending", amountPesewas: 600 }],
    });
    expect(await t.causes()).toEqual([]);
    await t.expectBalancedBooks();
  });

  test.each(["send", "by_hand"] as const)(
    "is what arrived of a short payment, never a credit (%s)",
    async (action) => {
      const t = await openGuestRefunds();
      const { token, reference } = await t.checkOut();
      await t.paystack.pay(reference, { amount: 200 });
      expect(await t.details(reference)).toMatchObject({
        creditableAmount: null,
        guestChoices: { amountPesewas: 200, actions: ["send", "by_hand"] },
        incidents: [{ detail: expect.stringMatching(/no wallet, so send GH₵\s2.00 back/) }],
      });
      expect(await creditMismatch(t.shop, t.admin, { reference, amount: 2 })).toMatchObject({
        code: "wrong_status",
      });

      const results = await atOnce(2, () => t.act(reference, action));
      expect(tally(results).ok).toBe(1);
      await t.runJobs();
      if (action === "send") await t.paystack.endRefund(reference, "processed");
      await t.runJobs();
      expect(await t.track(token)).toMatchObject({
        status: "unpaid",
        order: null,
        refunds: [{ state: "paid", amountPesewas: 200 }],
      });
      expect([t.asks(), await t.owed(), await t.causes()]).toEqual([action === "send" ? 1 : 0, 0, []]);
      await t.expectBalancedBooks();
    },
  );
});

describe("a corrected number", () => {
  test("buys the same bundle at the paid price, for the same store and commission, once", async () => {
    const t = await openGuestRefunds();
    const agent = await t.person("Agent");
    await openStore(t.shop, agent);
    const { token, reference, order } = await t.rejectedOrder({ store: agent.username });
    await t.sql("update packages set price_customer_pesewas = 700");
    const results = await atOnce(3, () => correctGuestOrder(t.shop, token, { receiver: "+233 24 000 0088" }));
    expect(tally(results)).toEqual({ ok: 3 });
    expect(await correctGuestOrder(t.shop, token, { receiver })).toMatchObject({
      value: { status: "pending", receiver, refunds: [] },
    });
    expect(await correctGuestOrder(t.shop, token, { receiver: "0240000077" })).toMatchObject({
      code: "already_decided",
    });
    expect(await takeGuestRefund(t.shop, token)).toMatchObject({ code: "wrong_status" });

    const same = {
      price_pesewas: 600,
      commission_pesewas: 150,
      store_id: agent.id,
      payer_phone: "0240000099",
    };
    expect(await t.sql("select * from orders order by id")).toMatchObject([same, { ...same, receiver }]);
    const replacementReference = (await t.details(reference)).payment.orderReference;
    expect(await getOrderRefund(t.shop, t.admin, order)).toMatchObject({
      state: "corrected",
      replacementReference,
    });
    expect(await getOrderPayment(t.shop, t.admin, order)).toMatchObject({ reference });
    await deliver(t, replacementReference);
    expect((await agent.api.get("/earnings")).body).toMatchObject({ pending: 1.5 });
    await t.expectBalancedBooks();
  });

  test("that is rejected too is offered again, twice at most, and then refunded", async () => {
    const t = await openGuestRefunds();
    const { token, reference, order } = await t.rejectedOrder();
    for (const number of [receiver, "0240000077"]) {
      await t.reject(succeeded(await correctGuestOrder(t.shop, token, { receiver: number })).order.reference);
      // The first form, sent again late.
      succeeded(await correctGuestOrder(t.shop, token, { receiver, refund: order }));
      expect([await t.shown(token), await t.owed()]).toEqual(["offered", 500]);
      await t.expectBalancedBooks();
    }
    expect((await t.track(token)).refunds).toMatchObject([{ canCorrect: false }]);
    expect(await correctGuestOrder(t.shop, token, { receiver })).toMatchObject({
      message: expect.stringMatching(/3 times/),
    });
    succeeded(await takeGuestRefund(t.shop, token));
    await t.runJobs();
    await t.paystack.endRefund(reference, "processed");
    await t.runJobs();
    expect([await t.shown(token), await t.owed(), t.asks()]).toEqual(["paid", 0, 1]);
    await t.expectBalancedBooks();
  });

  test("that is refused leaves the refund on offer", async () => {
    const t = await openGuestRefunds();
    const { token } = await t.rejectedOrder();
    expect(await correctGuestOrder(t.shop, token, { receiver: "024" })).toMatchObject({ field: "receiver" });
    t.paystack.faults.set("down");
    expect(await correctGuestOrder(t.shop, token, { receiver })).toMatchObject({ code: "card_unavailable" });
    t.paystack.faults.clear();
    await t.sql("update products set status = 'out of stock'");
    expect(await correctGuestOrder(t.shop, token, { receiver })).toMatchObject({ code: "out_of_stock" });
    await commit(t.shop.db, [openingHours.change(t.shop.db, { isClosedNow: true, whenClosed: "refuse" })]);
    expect(await correctGuestOrder(t.shop, token, { receiver })).toMatchObject({ code: "shop_closed" });
    expect(await t.shown(token)).toBe("offered");
  });
});

test("a refund, a correction, a payment by hand and the sweep race to one outcome", async () => {
  useLocalD1();
  const t = await openGuestRefunds();
  const winners = new Set<string>();
  // Each round gives another racer a head start of a few database calls.
  for (let first = 0; first < 4; first++) {
    const { token, reference } = await t.rejectedOrder({ receiver: `024000007${first}` });
    t.clock.now += 3 * dayMs;
    const racers = [
      () => takeGuestRefund(t.shop, token),
      () => correctGuestOrder(t.shop, token, { receiver }),
      () => t.act(reference, "by_hand"),
      () => sweep(t.shop).then(() => t.runJobs()),
    ];
    await Promise.all(
      racers.map(async (race, place) => {
        for (let calls = place === first ? 0 : 5; calls > 0; calls--) await t.sql("select 1");
        await race();
      }),
    );
    await t.runJobs();
    const rows = await t.sql("select state from guest_refunds where payment_reference = ?", reference);
    const refunds = t.paystack.refunds.filter(({ transaction }) => transaction.reference === reference);
    expect(rows).toHaveLength(1);
    expect(refunds).toHaveLength(rows[0].state === "pending" ? 1 : 0);
    winners.add(rows[0].state);
    await t.expectBalancedBooks();
  }
  expect(winners.size).toBeGreaterThan(1);
});

test("only an admin settles a refund, and only for the amount that they saw", async () => {
  const t = await openGuestRefunds();
  const { reference, order } = await t.rejectedOrder();
  const staff = await t.person("Admin", { isOrdersOnly: true });
  const byHand = { action: "by_hand", note: "MoMo 123", idempotencyKey: "once" } as const;
  expect(await settleGuestRefund(t.shop, staff, reference, byHand)).toMatchObject({ code: "forbidden" });
  expect(await getOrderRefund(t.shop, staff, order)).toBeNull();
  expect(await settleGuestRefund(t.shop, t.admin, reference, { ...byHand, amount: "5.15" })).toMatchObject({
    code: "amount_differs",
  });
  expect(
    tally(await atOnce(2, () => settleGuestRefund(t.shop, t.admin, reference, { ...byHand, amount: "5" }))),
  ).toEqual({ ok: 2 });
  await t.expectBalancedBooks();
});

test.each([
  ["delete from guest_refunds where state = 'offered'", /What is owed to guests/],
  ["update guest_refunds set amount_pesewas = 515 where state = 'offered'", /What a guest was owed for/],
  ["update guest_refunds set replacement_reference = null", /The price of the order that replaced/],
  ["update guest_refunds set state = 'paid' where state = 'paid_by_hand'", /refund through Paystack for/],
  [
    "update guest_refunds set state = 'kept' where state = 'paid_by_hand'",
    /refund by hand for.*cancelled refund for/s,
  ],
])("the books report it when someone runs: %s", async (damage, report) => {
  const t = await openGuestRefunds();
  const [, corrected, byHand] = await atOnce(3, (place) =>
    t.rejectedOrder({ receiver: `024000007${place}` }),
  );
  succeeded(await correctGuestOrder(t.shop, corrected.token, { receiver }));
  succeeded(await t.act(byHand.reference, "by_hand"));
  await t.sql(damage);
  expect(JSON.stringify((await recountBooks(t.shop)).problems)).toMatch(report);
});
