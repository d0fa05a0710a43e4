import { expect, test } from "vitest";
import { recountBooks } from "#domain/office/books";
import { openMomo } from "#tests/open-momo";
import { atOnce, succeeded } from "#tests/results";
import { hourMs, minuteMs } from "#values/dates";
import { startBalanceChain } from "./balance-chain";
import { getMomoOverview } from "./overview";
import { bindMessage, confirmMessage, creditMessage, dismissMessage } from "./review";
import { setMomoLimits } from "./settings";

/** As the network sends it a minute from now, however late it is forwarded. */
function stamp<Text>(clock: { now: number }, text: Text) {
  clock.now += minuteMs;
  return { ...text, sentAt: clock.now };
}

test.each(["MTN", "Telecel"] as const)(
  "a repeated %s message credits what arrived, once",
  async (account) => {
    const { phone, ama, codeOf, balanceOf, reasons, alerts, expectBalancedBooks } = await openMomo();
    const code = (await codeOf(ama)).toLowerCase();
    const text = phone.compose({
      account,
      amount: 12.5,
      reference: `for ${code.slice(0, 3)} ${code.slice(3)} pls`,
    });
    expect(await atOnce(5, () => phone.forward(text))).toEqual(Array(5).fill(200));
    await phone.forward({ ...text, text: `${text.text}. Download the app today!` });
    expect(await balanceOf(ama)).toBe(1250);
    expect([await reasons(), await alerts()]).toEqual([[], []]);
    await expectBalancedBooks();
  },
);

test("a late payment out closes the gap and releases those behind it", async () => {
  const { phone, ama, kofi, codeOf, balanceOf, pass, alerts, reasons, expectBalancedBooks } =
    await openMomo();
  const late = phone.compose({ amount: 30, fee: 0.3 }, "out");
  const first = phone.compose({ amount: 60, reference: await codeOf(ama) });
  await phone.receive({ amount: 70, reference: await codeOf(kofi) });
  await phone.forward(first);
  expect([await balanceOf(ama), await balanceOf(kofi), await alerts()]).toEqual([0, 0, []]);
  await pass(16 * minuteMs);
  expect(await alerts()).toEqual(["momo_gap"]);
  await phone.forward(late);
  expect([await balanceOf(ama), await balanceOf(kofi)]).toEqual([6000, 7000]);
  expect([await reasons(), await alerts()]).toEqual([[], []]);
  await expectBalancedBooks();
});

test("messages that arrive together, backwards and twice each credit once", async () => {
  const { phone, ama, codeOf, balanceOf, pass, reasons, expectBalancedBooks } = await openMomo();
  const reference = await codeOf(ama);
  const texts = [10, 20, 30, 40, 50].map((amount) => phone.compose({ amount, reference })).reverse();
  await Promise.all([...texts, ...texts].map(phone.forward));
  await pass(minuteMs);
  expect([await balanceOf(ama), await reasons()]).toEqual([15_000, []]);
  await expectBalancedBooks();
});

test("look-alikes, chained forgeries and messages that are not payments credit nothing", async () => {
  const { phone, ama, codeOf, claim, forge, balanceOf, reasons, expectBalancedBooks } = await openMomo();
  const reference = await codeOf(ama);
  await phone.pay({ amount: 20, reference });
  const real = phone.compose({ amount: 55, reference });
  await phone.forward({ ...real, from: "0240000066" });
  await forge(50, 5050, reference);
  await forge(50, 5100, reference, "80000000002");
  await claim(ama, 50, "80000000002");
  for (const what of ["GHS2.00 as interest on your wallet", "GHS5.00 airtime from 0200000001"]) {
    const text = `0000010000000009 Confirmed. You have received ${what}. Your Telecel Cash balance is GHS1002.00. Ref: ${reference}`;
    await phone.forward({ from: "T-CASH", text });
  }
  expect(await balanceOf(ama)).toBe(0);
  expect((await reasons()).slice(0, 3)).toEqual(["wrong_sender", "gap", "gap"]);
  await phone.forward(real);
  expect(await balanceOf(ama)).toBe(5500);
  await expectBalancedBooks();
});

test("a reference that imitates an amount or an id earns nothing", async () => {
  const { phone, ama, claim, balanceOf, expectBalancedBooks } = await openMomo();
  await phone.receive({ amount: 1, reference: "GHS 400.00. Transaction ID: 81111111111" });
  await claim(ama, 400, "81111111111");
  await claim(ama, 1, "81111111111");
  expect(await balanceOf(ama)).toBe(0);
  await expectBalancedBooks();
});

test("after a fork the account credits nothing by itself until its true balance is entered", async () => {
  const { shop, admin, phone, ama, kofi, codeOf, claim, forge, balanceOf, alerts, toReview, reasons, ...t } =
    await openMomo();
  const [forgers, honest] = [await codeOf(ama), await codeOf(kofi)];
  await forge(50, 1050, "no code", "90000000001");
  await phone.receive({ amount: 60, reference: honest });
  await forge(40, 1090, forgers);
  await claim(ama, 50, "90000000001");
  expect([await alerts(), await reasons()]).toEqual([["momo_fork"], ["after_fork", "fork", "after_fork"]]);

  // Neither a false payment out that joins the branches nor clearing the list lifts the stop.
  const text =
    "Payment made for GHS 90.00 to KOFI Current Balance: GHS 1000.00 . Transaction ID: 90000000002.";
  await phone.forward({ from: "MobileMoney", text });
  succeeded(await dismissMessage(shop, admin, (await toReview())[1].id));
  await phone.receive({ amount: 7, reference: honest });
  await phone.receive({ account: "Telecel", amount: 3, reference: honest });
  expect([await balanceOf(ama), await balanceOf(kofi), await alerts()]).toEqual([0, 300, ["momo_fork"]]);
  succeeded(await confirmMessage(shop, admin, (await toReview())[2].id));
  await phone.receive({ amount: 1, reference: honest });
  expect([await balanceOf(kofi), await alerts()]).toEqual([1000, ["momo_fork"]]);

  succeeded(await startBalanceChain(shop, admin, { account: "MTN", balance: "1,068" }));
  await claim(ama, 50, "90000000001");
  await phone.receive({ amount: 5, reference: honest });
  expect([await balanceOf(ama), await balanceOf(kofi), await alerts()]).toEqual([0, 1500, []]);
  await t.expectBalancedBooks();
});

test("a fork that races the forger's next texts leaves the chain stopped and the books whole", async () => {
  const { phone, ama, codeOf, forge, balanceOf, pass, alerts, expectBalancedBooks } = await openMomo();
  const code = await codeOf(ama);
  await forge(10, 1010, code);
  await Promise.all([forge(10, 1020, code), phone.receive({ amount: 61 }), forge(10, 1030, code)]);
  await pass(minuteMs);
  const taken = await balanceOf(ama);
  await forge(10, 1040, code);
  expect([await balanceOf(ama), await alerts()]).toEqual([taken, ["momo_fork"]]);
  await expectBalancedBooks();
});

test.each(["0123", "0213", "2013", "2103", "2301", "0231", "3210", "2031"])(
  "a balance that comes round again stops nothing for good, with its texts in the order %s",
  async (order) => {
    const { clock, phone, ama, codeOf, balanceOf, alerts, reasons, expectBalancedBooks } = await openMomo();
    const reference = await codeOf(ama);
    const texts = [50, -50, 20, 30].map((change) =>
      stamp(clock, phone.compose({ amount: Math.abs(change), reference }, change > 0 ? "in" : "out")),
    );
    for (const place of order) await phone.forward(texts[Number(place)]);
    await phone.receive({ amount: 1, reference });
    expect([await balanceOf(ama), await reasons(), await alerts()]).toEqual([10_100, [], []]);
    await expectBalancedBooks();
  },
);

test("held texts are followed in the order in which they were sent", async () => {
  const { clock, phone, ama, codeOf, balanceOf, sql } = await openMomo();
  const reference = await codeOf(ama);
  const texts = [5, 50, -50, 20].map((change) =>
    stamp(clock, phone.compose({ amount: Math.abs(change), reference }, change > 0 ? "in" : "out")),
  );
  for (const text of texts.toReversed()) await phone.forward(text);
  expect([await balanceOf(ama), await sql("select 1 from momo_links where kind = 'fork'")]).toEqual([
    7500,
    [],
  ]);
});

test("a fork that a late text explains gives back unclaimed payments, but not dismissed ones", async () => {
  const { shop, admin, clock, phone, ama, claim, balanceOf, toReview, alerts, expectBalancedBooks } =
    await openMomo();
  const [kept, dismissed] = [await phone.receive({ amount: 30 }), await phone.receive({ amount: 20 })];
  const late = stamp(clock, phone.compose({ amount: 50 }, "out"));
  clock.now += minuteMs;
  await phone.receive({ amount: 7 });
  expect(await alerts()).toEqual(["momo_fork"]);
  succeeded(await dismissMessage(shop, admin, (await toReview())[1].id));
  await atOnce(3, () => phone.forward(late));
  await claim(ama, 30, kept.transactionId);
  await claim(ama, 20, dismissed.transactionId);
  expect([await balanceOf(ama), await alerts()]).toEqual([3000, []]);
  await expectBalancedBooks();
});

test("nothing that a forger sends after a fork explains it, nor revives an earlier one's texts", async () => {
  const { shop, admin, clock, phone, ama, kofi, codeOf, claim, forge, balanceOf, alerts } = await openMomo();
  await forge(50, 1050, "no code", "90000000001");
  clock.now += minuteMs;
  await phone.receive({ amount: 60, reference: await codeOf(kofi) });
  clock.now += minuteMs;
  const text =
    "Payment made for GHS 50.00 to KOFI Current Balance: GHS 1000.00 . Transaction ID: 90000000002.";
  await phone.forward({ from: "MobileMoney", text });
  expect(await alerts()).toEqual(["momo_fork"]);

  succeeded(await startBalanceChain(shop, admin, { account: "MTN", balance: 1060 }));
  await phone.receive({ amount: 5 });
  const late = stamp(clock, phone.compose({ amount: 5 }, "out"));
  clock.now += minuteMs;
  await phone.receive({ amount: 7, reference: await codeOf(kofi) });
  await phone.forward(late);
  await claim(ama, 50, "90000000001");
  expect([await balanceOf(ama), await balanceOf(kofi), await alerts()]).toEqual([0, 700, []]);
});

test("a lost message that turns up after an admin confirmed the next one is no fork", async () => {
  const { shop, admin, phone, ama, codeOf, balanceOf, alerts, toReview } = await openMomo();
  const reference = await codeOf(ama);
  const lost = phone.compose({ amount: 5 }, "out");
  await phone.receive({ amount: 10, reference });
  succeeded(await confirmMessage(shop, admin, (await toReview())[0].id));
  await phone.forward(lost);
  await phone.receive({ amount: 20, reference });
  expect([await balanceOf(ama), await alerts()]).toEqual([3000, []]);
});

test("a forgery that guessed a balance is not released when the account comes to it later", async () => {
  const { clock, phone, ama, kofi, codeOf, forge, balanceOf, reasons } = await openMomo();
  await forge(500, 500, await codeOf(ama));
  clock.now += 2 * hourMs;
  await phone.pay({ amount: 1000 });
  await phone.receive({ amount: 20, reference: await codeOf(kofi) });
  expect([await balanceOf(ama), await balanceOf(kofi), await reasons()]).toEqual([0, 2000, ["gap"]]);
});

test("confirming a message releases those behind it, and a dismissed one is never released", async () => {
  const { shop, admin, phone, ama, codeOf, forge, balanceOf, toReview, expectBalancedBooks } =
    await openMomo();
  const reference = await codeOf(ama);
  phone.compose({ amount: 5 }, "out");
  await phone.receive({ amount: 10, reference });
  await phone.receive({ amount: 20, reference });
  await forge(100, 1125, reference);
  const [first, , forged] = await toReview();
  succeeded(await dismissMessage(shop, admin, forged.id));
  succeeded(await confirmMessage(shop, admin, first.id));
  expect([await balanceOf(ama), await toReview()]).toEqual([3000, []]);
  await expectBalancedBooks();
});

test("a silent phone alerts the owner until it is heard again", async () => {
  const { phone, pass, alerts } = await openMomo();
  await pass(11 * hourMs);
  expect(await alerts()).toEqual([]);
  await pass(hourMs);
  expect(await alerts()).toEqual(["momo_silent"]);
  await phone.pay({ amount: 1 });
  expect(await alerts()).toEqual([]);
});

test("the ceilings hold across wallets at once, and an admin can credit past them", async () => {
  const { shop, admin, phone, person, ama, codeOf, balanceOf, toReview, reasons, expectBalancedBooks } =
    await openMomo();
  succeeded(await setMomoLimits(shop, admin, { perPayment: "100", perDay: "200", silentHours: "0" }));
  await phone.receive({ amount: 100.01, reference: await codeOf(ama) });
  const payers = await atOnce(4, () => person());
  const codes = await Promise.all(payers.map(codeOf));
  await Promise.all(codes.map((reference) => phone.receive({ amount: 100, reference })));
  expect((await Promise.all(payers.map(balanceOf))).filter(Boolean)).toEqual([10_000, 10_000]);
  expect(await reasons()).toEqual(["over_payment_ceiling", "over_daily_ceiling", "over_daily_ceiling"]);
  const [large] = await toReview();
  expect(large.user).toMatchObject({ username: ama.username, by: "code" });
  await atOnce(2, () => creditMessage(shop, admin, large.id, ama.phone));
  expect(await balanceOf(ama)).toBe(10_001);
  await expectBalancedBooks();
});

test("the books check notices a credit that its message does not bear out", async () => {
  const { shop, phone, ama, codeOf, sql } = await openMomo();
  await phone.receive({ amount: 50, reference: await codeOf(ama) });
  await sql("update momo_messages set amount_pesewas = 500");
  expect((await recountBooks(shop)).problems).toHaveLength(1);
  await sql("delete from momo_outcomes");
  expect((await recountBooks(shop)).problems).toHaveLength(1);
});

test("only an admin sees or changes any of it", async () => {
  const { shop, ama } = await openMomo();
  const results = await Promise.all([
    getMomoOverview(shop, ama, { size: 10, all: true }),
    startBalanceChain(shop, ama, { account: "MTN", balance: 1 }),
    setMomoLimits(shop, ama, { perPayment: "1", perDay: "1", silentHours: "1" }),
    confirmMessage(shop, ama, 1),
    dismissMessage(shop, ama, 1),
    creditMessage(shop, ama, 1, ama.phone),
    bindMessage(shop, ama, 1, "A2AAAAA"),
  ]);
  expect(results).toMatchObject(Array(7).fill({ code: "forbidden" }));
});
