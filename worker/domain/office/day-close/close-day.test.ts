import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { commit } from "#domain/kernel";
import { smsPriceWrites } from "#domain/messaging/messages";
import { approvePayout } from "#domain/money/payouts";
import {
  creditMessage,
  dismissMessage,
  getMomoOverview,
  requestTopUp,
  settleReversal,
  startBalanceChain,
} from "#domain/money/top-ups";
import { startBooksCheck } from "#domain/office/books";
import { getPeriodBooks, getProfit } from "#domain/office/reports";
import { approveTopUp } from "#domain/office/top-up-approval";
import { promptAgain } from "#domain/selling/guests";
import { moveOrder } from "#domain/selling/orders";
import { recordReport } from "#internal/fulfilment/delivery/attempts/record-report";
import { openCards } from "#tests/open-cards";
import { openDelivery } from "#tests/open-delivery";
import { openGuestRefunds } from "#tests/open-guest-refunds";
import { openMomo, withMomo } from "#tests/open-momo";
import { withTransfers } from "#tests/open-payouts";
import { openShopWithServices } from "#tests/open-services";
import { succeeded } from "#tests/results";
import { dayMs, hourMs, nextMidnight } from "#values/dates";
import { sumOf } from "#values/money";
import { getDayClose } from "./close-day";

const [first, second] = ["2026-03-04", "2026-03-05"];
const tally = (count: number, valuePesewas: number) => ({ count, valuePesewas });

/** Closes a day, and holds its figures against Books and Profit, which read other tables. */
async function close({ shop, admin }, day = first) {
  const closed = succeeded(await getDayClose(shop, admin, day));
  const books = succeeded(await getPeriodBooks(shop, admin, { from: day, to: day }));
  const { total } = succeeded(await getProfit(shop, admin, { from: day, to: day }));
  const lines = [books, books.guests, books.debts, books.agents.payouts].flatMap((owed) => owed.lines);
  const booked = (...kinds: string[]) =>
    sumOf(lines, (line) => (kinds.includes(line.kind) ? Math.abs(line.changePesewas) : 0));
  const { momo, paystack, spending, byHand } = closed;
  expect({
    moneyIn: closed.moneyInPesewas,
    topUps: sumOf(momo, (account) => account.credited.valuePesewas),
    reversals: sumOf(momo, (account) => account.reversed.valuePesewas) + paystack.reversals.valuePesewas,
    fees: paystack.payersFeesPesewas,
    refunds: paystack.guestRefunds.valuePesewas + byHand.guestRefunds.valuePesewas,
    payouts: paystack.payouts.valuePesewas + byHand.payouts.valuePesewas,
    sales: closed.sales,
    cost: sumOf(
      [...spending.suppliers.map(({ sold }) => sold), spending.byHand, spending.unsent],
      (sold) => sold.valuePesewas,
    ),
  }).toEqual({
    moneyIn: booked("top_up", "card_payment"),
    topUps: booked("top_up"),
    reversals: booked("momo_reversal", "card_reversal", "momo_debt", "card_debt") + books.lossesPesewas,
    fees: booked("card_fee"),
    refunds: booked("guest_refund", "guest_refund_by_hand"),
    payouts: booked("payout", "payout_by_hand"),
    sales: total,
    cost: total.costPesewas,
  });
  return {
    ...closed,
    account: (name: string | null) => momo.find(({ account }) => account === name),
    /** Each kind's links, by its heading. */
    amiss: Object.fromEntries(
      closed.mismatches.map(({ heading, items }) => [heading, items.map(({ to }) => to)]),
    ),
  };
}

test("each account runs from its opening balance to its closing one, and the next day opens there", async () => {
  const t = await openMomo();
  await t.phone.receive({ amount: 50, reference: await t.codeOf(t.ama) });
  await t.phone.receive({ account: "Telecel", amount: 20, reference: await t.codeOf(t.kofi) });
  await t.phone.pay({ amount: 300, fee: 3 });
  await t.phone.receive({ amount: 2, wording: "Interest" });
  t.clock.now += dayMs;
  await t.phone.receive({ amount: 10, reference: await t.codeOf(t.ama) });

  const closed = await close(t);
  expect(closed).toMatchObject({ moneyInPesewas: 7000, mismatches: [], asAt: null });
  expect(closed.account("MTN").statement).toEqual({
    openingPesewas: 100_000,
    received: tally(1, 5000),
    otherIn: tally(1, 200),
    out: tally(1, 30_300),
    unexplainedPesewas: 0,
    closingPesewas: 74_900,
  });
  expect((await close(t, second)).momo).toMatchObject([
    {
      account: "MTN",
      credited: tally(1, 1000),
      statement: { openingPesewas: 74_900, closingPesewas: 75_900 },
    },
    {
      account: "Telecel",
      credited: tally(0, 0),
      statement: { openingPesewas: 102_000, closingPesewas: 102_000 },
    },
  ]);
  expect((await close(t, "2026-03-03")).account("MTN").statement).toBeNull();
});

test("a text with no top-up is listed until it is settled, and counts on the day the network sent it", async () => {
  const t = await openMomo();
  const { transactionId } = await t.phone.receive({ amount: 35 });
  const late = { ...t.phone.compose({ amount: 15, reference: await t.codeOf(t.kofi) }), sentAt: t.clock.now };
  expect(await close(t)).toMatchObject({
    amiss: { "A text with no top-up": [`/admin/momo?q=${transactionId}`] },
    momo: [{ notCredited: tally(1, 3500) }, {}],
  });

  t.clock.now += dayMs;
  await t.phone.forward(late);
  succeeded(await creditMessage(t.shop, t.admin, (await t.toReview())[0].id, t.ama.username));
  expect(await close(t)).toMatchObject({
    mismatches: [],
    momo: [
      { statement: { received: tally(2, 5000) }, credited: tally(0, 0), creditedOnOtherDays: tally(2, 5000) },
      {},
    ],
  });
  expect((await close(t, second)).account("MTN")).toMatchObject({
    statement: { received: tally(0, 0) },
    creditedForOtherDays: tally(2, 5000),
  });
});

test("a top-up with no text is amiss only where the shop follows the texts, and until its text comes", async () => {
  const opened = await openShopWithServices();
  const { shop, admin } = opened;
  const { reference } = succeeded(await requestTopUp(shop, await opened.person(), { amount: 60 }));
  const link = [`/admin/finance?q=${reference}`];
  expect((await close(opened)).amiss).toEqual({ "A top-up request with no decision": link });
  succeeded(await approveTopUp(shop, admin, reference));
  expect((await close(opened)).amiss).toEqual({});

  const t = await withMomo(opened);
  expect((await close(t)).amiss).toEqual({ "A top-up approved with no text": link });
  await t.phone.receive({ account: "Telecel", amount: 60, reference });
  const closed = await close(t);
  expect(closed.amiss).toEqual({});
  expect(closed.account("Telecel")).toMatchObject({
    credited: tally(1, 6000),
    creditedWithoutText: tally(0, 0),
  });
});

test("a false text counts for nothing, and a lost one shows as a gap of its amount", async () => {
  const t = await openMomo();
  await t.forge(500, 9000, "1");
  const forged = await close(t);
  expect(Object.keys(forged.amiss)).toEqual(["A text that is not proven"]);
  expect(forged.account("MTN").statement).toMatchObject({ received: tally(0, 0), closingPesewas: 100_000 });
  succeeded(await dismissMessage(t.shop, t.admin, (await t.toReview())[0].id));

  t.phone.compose({ amount: 70 }, "out");
  await t.phone.receive({ amount: 25 });
  succeeded(await creditMessage(t.shop, t.admin, (await t.toReview())[0].id, t.ama.username));
  const closed = await close(t);
  expect(closed.amiss).toEqual({ "A gap in an account's balance": ["/admin/momo?all"] });
  expect(closed.account("MTN").statement).toMatchObject({
    received: tally(1, 2500),
    unexplainedPesewas: -7000,
    closingPesewas: 95_500,
  });
});

test("a text that contradicts another moves no balance, on its day or the next", async () => {
  const t = await openMomo();
  await t.phone.receive({ amount: 50, reference: await t.codeOf(t.ama) });
  await t.forge(900, 1900, "1");
  expect(await t.alerts()).toEqual(["momo_fork"]);
  t.clock.now += dayMs;
  const closed = await close(t);
  expect(closed.account("MTN").statement).toMatchObject({ unexplainedPesewas: 0, closingPesewas: 105_000 });
  expect(Object.keys(closed.amiss)).toEqual(["A text that is not proven"]);

  succeeded(await startBalanceChain(t.shop, t.admin, { account: "MTN", balance: 1050 }));
  expect(await close(t, second)).toMatchObject({
    mismatches: [],
    momo: [{ statement: { openingPesewas: 105_000, closingPesewas: 105_000 } }, {}],
  });
});

test("a reversal leaves the account on its own day, and counts once though the wallet covers only a part", async () => {
  const t = await openMomo();
  const code = await t.codeOf(t.ama);
  const { transactionId } = await t.phone.receive({ amount: 50, reference: code });
  await t.buy(t.ama);
  t.clock.now += dayMs;
  await t.phone.reverse("reversed", { amount: 50, transactionId });
  await t.phone.pay({ amount: 1 });
  expect((await close(t, second)).amiss).toEqual({ "A mobile-money payment was reversed": ["/admin/momo"] });
  expect(await close(t)).toMatchObject({
    openElsewhere: 1,
    momo: [{ statement: { closingPesewas: 105_000 } }, {}],
  });

  const [{ id }] = succeeded(await getMomoOverview(t.shop, t.admin, { size: 1, all: false })).reversals;
  succeeded(await settleReversal(t.shop, t.admin, id, code));
  expect(await close(t, second)).toMatchObject({
    mismatches: [],
    momo: [
      {
        reversed: tally(1, 5000),
        statement: { openingPesewas: 105_000, out: tally(2, 5100), closingPesewas: 99_900 },
      },
      {},
    ],
  });
});

test("Paystack's day has its fees, reversals and payouts, and lists what is short or unbooked", async () => {
  const t = await openCards();
  const reference = await t.paidTopUp();
  await t.paidOrder();
  const short = await t.paidTopUp({ amount: 100 });
  await t.paystack.refund(reference);
  expect((await close(t)).amiss).toEqual({
    "Paid with the wrong amount or currency": [`/admin/payments/${short}`],
    "Refund at Paystack": [`/admin/payments/${reference}`],
  });
  succeeded(await t.book(reference, 206));
  // 1.95% of 206.00 and of 5.15, each rounded up.
  const fees = 402 + 11;
  expect((await close(t)).paystack).toMatchObject({
    payments: tally(2, 21_115),
    payersFeesPesewas: 615,
    feesPesewas: fees,
    feesUnknown: 0,
    reversals: tally(1, 20_600),
    netPesewas: 515 - fees,
  });

  t.clock.now += dayMs;
  const payouts = await withTransfers(t);
  await payouts.sent();
  await payouts.end("success");
  succeeded(await approvePayout(t.shop, t.admin, await payouts.asked(), { byHand: true }));
  expect(await close(t, second)).toMatchObject({
    paystack: { payouts: tally(1, 3000) },
    byHand: { payouts: tally(1, 3000) },
  });
});

test("an overpayment is in Paystack's net until it has gone back, and no refund leaves it twice", async () => {
  const t = await openCards();
  const reference = await t.paidTopUp({ amount: 30_000 });
  const beforeFees = async () => {
    const { netPesewas, feesPesewas } = (await close(t)).paystack;
    return netPesewas + feesPesewas;
  };
  expect(await beforeFees()).toBe(30_000);
  await t.paystack.refund(reference, { amount: 4000 });
  expect(await beforeFees()).toBe(26_000);
  await t.paystack.refund(reference, { amount: 10_000 });
  succeeded(await t.book(reference, 46));
  expect(await beforeFees()).toBe(16_000);
});

test("a guest's second payment comes in and goes back whole, and is no sale", async () => {
  const t = await openGuestRefunds();
  const { token } = await t.checkOut();
  succeeded(await promptAgain(t.shop, token, { after: 1 }));
  const prompts = await t.sql("select reference from payments order by id");
  for (const { reference } of prompts) await t.paystack.pay(reference);
  await t.runJobs();
  await t.paystack.endRefund(prompts[1].reference, "processed");
  await t.runJobs();
  expect(await close(t)).toMatchObject({
    sales: { count: 1 },
    paystack: {
      payments: tally(2, 1030),
      payersFeesPesewas: 15,
      guestRefunds: tally(1, 515),
      netPesewas: 515 - 2 * 11,
    },
  });
});

test("an order that is refunded later leaves the day of its sale, and money in stays", async () => {
  const t = await openCards();
  t.clock.now = nextMidnight(t.clock.now) - 1;
  const { order } = await t.paidOrder();
  expect(await close(t)).toMatchObject({ moneyInPesewas: 515, sales: { salesPesewas: 500 } });
  t.clock.now += 1;
  succeeded(await moveOrder(t.shop, t.admin, order, { status: "rejected" }));
  expect(await close(t)).toMatchObject({ moneyInPesewas: 515, sales: { salesPesewas: 0 } });
  expect(await close(t, second)).toMatchObject({ moneyInPesewas: 0, sales: { salesPesewas: 0 } });
});

test("guests' refunds are told apart by how they were sent", async () => {
  const t = await openGuestRefunds();
  const [sent, byHand] = [await t.rejectedOrder(), await t.rejectedOrder({ receiver: "0240000077" })];
  succeeded(await t.act(byHand.reference, "by_hand"));
  succeeded(await t.act(sent.reference, "send"));
  await t.runJobs();
  await t.paystack.endRefund(sent.reference, "processed");
  await t.runJobs();
  expect(await close(t)).toMatchObject({
    paystack: { payments: tally(2, 1030), guestRefunds: tally(1, 500) },
    byHand: { guestRefunds: tally(1, 500) },
  });
});

test("spend is by supplier and by hand, with unknown orders and changed charges listed", async () => {
  const t = await openDelivery("hubnet");
  const dear = await t.send();
  await recordReport(t.shop, `${dear.reference}-1`, {
    source: "webhook",
    outcome: "delivered",
    reply: "",
    chargePesewas: 430,
  });
  t.supplier.faults.set("drop", 1);
  await t.send();
  succeeded(await setRoute(t.shop, t.admin, "MTN", []));
  const [delivered, rejected] = [await t.send(), await t.send(), await t.send()];
  succeeded(await moveOrder(t.shop, t.admin, delivered.reference, { status: "processing" }));
  succeeded(await moveOrder(t.shop, t.admin, rejected.reference, { status: "rejected" }));

  const closed = await close(t);
  expect(closed.spending).toMatchObject({
    suppliers: [{ name: "hubnet", sent: { spentPesewas: 430, unknown: 1 }, differing: tally(1, 30) }],
    byHand: tally(1, 400),
  });
  expect(closed.amiss).toEqual({
    "Orders that a supplier may or may not have bought": ["/admin/attention/hubnet"],
    "A supplier's charge differs from your cost": ["/admin/suppliers/hubnet"],
  });
});

test("an order that its supplier failed is not spent by hand until a person delivers it", async () => {
  const t = await openDelivery("hubnet");
  const { reference } = await t.send();
  await recordReport(t.shop, `${reference}-1`, { source: "webhook", outcome: "failed", reply: "" });
  expect(await t.current({ reference })).toMatchObject({ status: "processing", holderKind: null });
  expect((await close(t)).spending).toMatchObject({ byHand: tally(0, 0), unsent: tally(1, 400) });
  succeeded(await moveOrder(t.shop, t.admin, reference, { status: "completed" }));
  expect((await close(t)).spending).toMatchObject({ byHand: tally(1, 400), unsent: tally(0, 0) });
});

test("the day's SMS are counted and priced, and an earlier day says when the count starts", async () => {
  const t = await openMomo();
  await commit(t.shop.db, await smsPriceWrites(t.shop, t.admin, 350));
  await t.phone.receive({ amount: 50, reference: await t.codeOf(t.ama) });
  await t.pass(hourMs);
  expect((await close(t)).sms).toMatchObject({ kinds: [{ messages: 1, parts: 1 }], costPesewas: 4 });
  expect((await close(t, "2026-03-03")).sms).toMatchObject({ kinds: [], countedFrom: first });
});

test("only a check made after a day vouches for it, and a difference is listed", async () => {
  const t = await openShopWithServices();
  const ama = await t.person("Customer", { cedis: 10 });
  const check = async () => {
    succeeded(await startBooksCheck(t.shop, t.admin));
    await t.runJobs();
    return close(t);
  };
  expect(await check()).toMatchObject({ balancedAt: null, adjustments: { credits: tally(1, 1000) } });
  t.clock.now += dayMs;
  expect((await check()).balancedAt).toBe(t.clock.now);
  await t.sql("update users set balance_pesewas = 1 where id = ?", ama.id);
  expect(await check()).toMatchObject({
    balancedAt: null,
    amiss: { "The books do not add up": ["/admin/books"] },
  });
});

test("a day that is no date or is still to come is refused, and so is anyone but an admin", async () => {
  const { shop, admin, person, clock } = await openShopWithServices();
  for (const day of ["2026-02-30", "yesterday", second])
    expect(await getDayClose(shop, admin, day)).toMatchObject({ ok: false, field: "day" });
  expect(succeeded(await getDayClose(shop, admin))).toMatchObject({ day: first, asAt: clock.now });
  const staff = await person("Admin", { isOrdersOnly: true, mayViewPayments: true });
  expect(await getDayClose(shop, staff)).toMatchObject({ code: "forbidden" });
});
