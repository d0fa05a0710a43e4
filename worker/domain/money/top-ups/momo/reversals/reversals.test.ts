import { expect, test } from "vitest";
import { recountBooks } from "#domain/office/books";
import { getSummary } from "#domain/office/reports";
import { getTopUpEvidence } from "#domain/office/top-up-approval";
import { listTopUpHistory } from "#domain/selling/checkout";
import { reversalTexts } from "#tests/momo-texts";
import { openMomo } from "#tests/open-momo";
import { atOnce, succeeded, tally } from "#tests/results";
import { dayMs, minuteMs } from "#values/dates";
import { getMomoOverview } from "../overview";
import { creditMessage } from "../review";
import { previewSettlement, settleReversal } from "./settle";

const { paid, withheld, reversed } = reversalTexts;
const itsId = "84000000001";

/** The account has just received GHS 380, which is credited to Ama if it carries her code. */
async function openPaid({ hasCode = true } = {}) {
  const t = await openMomo();
  const code = await t.codeOf(t.ama);
  await t.startAt("MTN", 30_000);
  await t.tell(paid.replace("{CODE}", hasCode ? code : "1"));
  t.phone.balances.MTN += 38_000;
  const open = async () =>
    succeeded(await getMomoOverview(t.shop, t.admin, { size: 1, all: false })).reversals;
  async function settle(key: string | null) {
    return settleReversal(t.shop, t.admin, (await open())[0].id, key);
  }
  return { ...t, code, open, settle };
}

test("withheld and then reversed is one incident, which names the top-up and takes nothing by itself", async () => {
  const { ama, code, tell, open, balanceOf, sql, pass } = await openPaid();
  const detail = expect.stringMatching(new RegExp(`380.00 from 0240000011.*${code} of ${ama.username}`));
  await tell(withheld);
  expect(await sql("select cause, detail from concerns")).toEqual([{ cause: "momo_withheld", detail }]);
  await tell(reversed);
  await pass(minuteMs);
  expect(await sql("select cause, detail from concerns")).toEqual([{ cause: "momo_reversed", detail }]);
  expect(await open()).toMatchObject([{ stage: "reversed", candidates: [{ key: code, matchedBy: "id" }] }]);
  expect(await balanceOf(ama)).toBe(38_000);
});

test("its texts make one incident when they come backwards, together and twice", async () => {
  const { tell, open, alerts } = await openPaid();
  await Promise.all([reversed, withheld, reversed, withheld].map((text) => tell(text)));
  expect([await open(), await alerts()]).toMatchObject([[{ stage: "reversed" }], ["momo_reversed"]]);
});

test("two admins who tap twice take it back once, and the user is told once", async () => {
  const { shop, admin, person, ama, code, tell, open, balanceOf, alerts, runJobs, sandbox, ...t } =
    await openPaid();
  await t.fund(ama, 500);
  await tell(withheld);
  const [[{ id }], other] = [await open(), await person("Admin")];
  const results = await atOnce(4, (place) => settleReversal(shop, place % 2 ? admin : other, id, code));
  expect(tally(results)).toEqual({ ok: 1, already_decided: 3 });
  await tell(reversed);
  await runJobs();
  expect([await balanceOf(ama), await open(), await alerts()]).toEqual([50_000, [], []]);
  expect(JSON.stringify(sandbox.sms.sent()).match(/took back GHS 380.00/g)).toHaveLength(1);
  expect((await ama.api.get("/user/statement")).body[0]).toMatchObject({
    title: "Top-up reversed",
    amount: -380,
  });
  expect(succeeded(await listTopUpHistory(shop, ama, { size: 5 })).rows).toMatchObject([
    { reversedPesewas: 38_000 },
  ]);
  await t.expectBalancedBooks();
});

test("taking back that races a dismissal ends in one of the two", async () => {
  const { shop, admin, ama, code, tell, open, balanceOf, expectBalancedBooks } = await openPaid();
  await tell(reversed);
  const [{ id }] = await open();
  const results = await Promise.all([code, null].map((key) => settleReversal(shop, admin, id, key)));
  expect(tally(results)).toEqual({ ok: 1, already_decided: 1 });
  expect(await balanceOf(ama)).toBe(results[0].ok ? 0 : 38_000);
  await expectBalancedBooks();
});

test.each([300, 380])(
  "what a wallet has spent (%i) is a loss, which the books check holds to",
  async (spent) => {
    const { shop, admin, ama, code, tell, settle, balanceOf, sql, expectBalancedBooks } = await openPaid();
    await admin.api.put("/user/balance", { chosenId: ama.id, amount: -spent, reason: "Spent" });
    await tell(reversed);
    const lostPesewas = spent * 100;
    expect(succeeded(await settle(code))).toMatchObject({
      takenBackPesewas: 38_000 - lostPesewas,
      lostPesewas,
    });
    expect(await balanceOf(ama)).toBe(0);
    expect(succeeded(await getSummary(shop, admin))).toMatchObject({
      paymentsReceivedPesewas: 0,
      lossesPesewas: lostPesewas,
    });
    await expectBalancedBooks();
    await sql("update momo_reversal_outcomes set lost_pesewas = 1, taken_back_pesewas = 1");
    expect((await recountBooks(shop)).problems).toHaveLength(2);
  },
);

test("a reversal of a part takes only that part", async () => {
  const { ama, code, tell, settle, balanceOf } = await openPaid();
  await tell(reversed.replace("380.00", "80.00"));
  succeeded(await settle(code));
  expect(await balanceOf(ama)).toBe(30_000);
});

test("a doubtful guess says so, and the admin can choose any top-up, but none twice", async () => {
  const { shop, admin, phone, ama, kofi, code, codeOf, claim, approve, tell, open, settle, balanceOf, ...t } =
    await openPaid();
  const byHand = succeeded(await claim(kofi, 380));
  await approve(byHand);
  const smaller = await codeOf(kofi);
  await phone.receive({ amount: 100, reference: smaller });
  await tell(withheld);
  const [{ id, candidates, warnings }] = await open();
  expect(candidates.map(({ key }) => key)).toEqual([byHand.reference, code]);
  expect(warnings[0]).toContain("only a guess");
  expect(await previewSettlement(shop, admin, id, "A2AAAAA")).toMatchObject({ code: "not_found" });
  expect(await settleReversal(shop, ama, id, null)).toMatchObject({ code: "forbidden" });
  succeeded(await settle(smaller.toLowerCase()));
  expect(await balanceOf(kofi)).toBe(38_000);

  // The id now points at another top-up, so the admins hear of it, with a warning.
  await tell(reversed);
  expect(await open()).toMatchObject([
    { candidates: [{ key: code }], warnings: expect.arrayContaining([expect.stringContaining(smaller)]) },
  ]);
  expect(await settle(smaller)).toMatchObject({ code: "not_found" });
  await t.expectBalancedBooks();
});

test("a dismissed reversal returns with its next text, and not with a repeat", async () => {
  const { tell, settle, alerts, pass } = await openPaid();
  await tell(withheld);
  succeeded(await settle(null));
  await tell(withheld);
  await pass(minuteMs);
  expect(await alerts()).toEqual([]);
  await tell(reversed);
  expect(await alerts()).toEqual(["momo_reversed"]);
});

test("the same words on a later day withhold another payment", async () => {
  const { clock, phone, code, ama, codeOf, tell, settle, open } = await openPaid();
  for (const text of [withheld, reversed]) await tell(text);
  succeeded(await settle(code));
  clock.now += 2 * dayMs;
  const next = await codeOf(ama);
  await phone.receive({ amount: 380, reference: next });
  await tell(withheld);
  expect(await open()).toMatchObject([{ stage: "withheld", candidates: [{ key: next }] }]);
});

test.each([withheld, reversed])(
  "a payment that is not yet credited cannot be claimed after %j",
  async (text) => {
    const { shop, admin, ama, claim, approve, tell, open, settle, balanceOf, reasons, pass } = await openPaid(
      { hasCode: false },
    );
    await tell(text);
    const request = succeeded(await claim(ama, 380, itsId));
    expect([request.status, await reasons()]).toEqual(["pending", ["reversed"]]);
    expect(succeeded(await getTopUpEvidence(shop, admin, request.reference)).warnings[0]).toContain(
      "reversed",
    );
    succeeded(await settle((await open())[0].candidates[0].key));
    await pass(minuteMs);
    expect(await approve(request)).toMatchObject({ code: "wrong_status" });
    expect([await balanceOf(ama), await reasons()]).toEqual([0, []]);
  },
);

test("a payment whose reversal came first is not credited, even by an admin, until that is dismissed", async () => {
  const { shop, admin, phone, kofi, codeOf, tell, settle, toReview, balanceOf } = await openPaid();
  const late = phone.compose({ amount: 380, reference: await codeOf(kofi) });
  await tell(reversed.replace(itsId, late.transactionId));
  await phone.forward(late);
  const credit = async () => creditMessage(shop, admin, (await toReview())[0].id, kofi.phone);
  expect(await credit()).toMatchObject({ code: "wrong_status" });
  succeeded(await settle(null));
  expect(await balanceOf(kofi)).toBe(0);
  succeeded(await credit());
});

test("a payment that was held only for its amount is released when the reversal names another", async () => {
  const { phone, kofi, codeOf, claim, tell, balanceOf } = await openPaid();
  const { transactionId } = await phone.receive({ amount: 380 });
  await tell(withheld);
  await claim(kofi, 380, transactionId);
  await phone.receive({ amount: 380, reference: await codeOf(kofi) });
  expect(await balanceOf(kofi)).toBe(38_000);
  await tell(reversed);
  expect(await balanceOf(kofi)).toBe(76_000);
});

test("a reversal from another sender, or typed by a payer, is no reversal", async () => {
  const { phone, kofi, codeOf, open, alerts, balanceOf } = await openPaid();
  await phone.forward({ from: "0240000066", text: reversed });
  for (const wording of [undefined, "From a bank"] as const) {
    await phone.receive({ amount: 1, reference: `${await codeOf(kofi)} ${reversed}`, wording });
  }
  expect([await open(), await alerts(), await balanceOf(kofi)]).toEqual([[], [], 200]);
});

test.each(["withheld", "reversed", "never"])(
  "the chain goes on when the money leaves at: %s",
  async (moment) => {
    const { phone, kofi, codeOf, tell, balanceOf, reasons, expectBalancedBooks } = await openPaid();
    const reference = await codeOf(kofi);
    for (const stage of ["withheld", "reversed"] as const) {
      await tell(reversalTexts[stage]);
      if (stage === moment) phone.balances.MTN -= 38_000;
      await phone.receive({ amount: 10, reference });
    }
    expect([await balanceOf(kofi), await reasons()]).toEqual([2000, []]);
    await expectBalancedBooks();
  },
);

test.each([
  [0, "fork"],
  [5, "gap"],
])("a late reversal explains the next balance, and only once (%i between, a %s)", async (between, doubt) => {
  const { clock, phone, kofi, codeOf, balanceOf, reasons } = await openPaid();
  const reference = await codeOf(kofi);
  if (between) await phone.pay({ amount: between });
  const late = { from: "MobileMoney", text: reversed, sentAt: clock.now + minuteMs };
  clock.now += 2 * minuteMs;
  phone.balances.MTN -= 38_000;
  await phone.receive({ amount: 10, reference });
  expect(await reasons()).toEqual([doubt]);
  await phone.forward(late);
  phone.balances.MTN -= 38_000;
  await phone.receive({ amount: 1, reference });
  expect([await balanceOf(kofi), await reasons()]).toEqual([1000, ["gap"]]);
});

test("a reversal of no known payment explains no balance", async () => {
  const { phone, kofi, codeOf, tell, reasons, open } = await openPaid();
  await tell(withheld.replace("380", "55"));
  phone.balances.MTN -= 5500;
  await phone.receive({ amount: 1, reference: await codeOf(kofi) });
  expect([await reasons(), await open()]).toMatchObject([["gap"], [{ candidates: [] }]]);
});

test("a reversal that states its balance moves the chain itself, and counts once", async () => {
  const { phone, kofi, codeOf, tell, open, balanceOf } = await openPaid();
  await tell(withheld);
  await tell(`${reversed} Your new balance: GHS 30000.00.`);
  phone.balances.MTN -= 38_000;
  await phone.receive({ amount: 10, reference: await codeOf(kofi) });
  expect([await balanceOf(kofi), await open()]).toMatchObject([1000, [{ warnings: [] }]]);
});

test("the sweep raises an alert that a crash left out", async () => {
  const { tell, sql, pass, alerts } = await openPaid();
  await tell(reversed);
  await sql("delete from concerns");
  await pass(minuteMs);
  expect(await alerts()).toEqual(["momo_reversed"]);
});

test("two equal payments that are withheld in the same words are each taken back once", async () => {
  const { clock, phone, ama, kofi, code, codeOf, tell, open, settle, balanceOf, ...t } = await openPaid();
  const second = await codeOf(kofi);
  const { transactionId } = await phone.receive({ amount: 380, reference: second });
  clock.now += minuteMs;
  for (const text of [withheld, withheld, reversed.replace(itsId, transactionId), reversed]) await tell(text);
  expect(await open()).toMatchObject([{ candidates: [{ key: code }] }, { candidates: [{ key: second }] }]);
  for (const key of [code, second]) succeeded(await settle(key));
  phone.balances.MTN -= 76_000;
  await phone.receive({ amount: 10, reference: await codeOf(kofi) });
  expect([await balanceOf(ama), await balanceOf(kofi), await open()]).toEqual([0, 1000, []]);
  await t.expectBalancedBooks();
});

test("a payment that arrives after its own withheld text is not credited", async () => {
  const { clock, phone, kofi, codeOf, tell, balanceOf, reasons, open } = await openPaid();
  const late = { ...phone.compose({ amount: 55, reference: await codeOf(kofi) }), sentAt: clock.now };
  clock.now += minuteMs;
  await tell(withheld.replace("380", "55"));
  await phone.forward(late);
  expect([await balanceOf(kofi), await reasons()]).toEqual([0, ["reversed"]]);
  expect(await open()).toMatchObject([{ candidates: [{ isCredited: false }] }]);
});
