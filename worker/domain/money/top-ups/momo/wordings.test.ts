import fc from "fast-check";
import { expect, test } from "vitest";
import { changeOf, movement, sampleTexts, wordText } from "#tests/momo-texts";
import { openMomo } from "#tests/open-momo";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { getMomoOverview } from "./overview";
import { creditMessage } from "./review";
import { setMomoLimits } from "./settings";

test.each(sampleTexts)("$name moves the chain, and the next payment is credited", async (sample) => {
  const { shop, admin, phone, ama, kofi, codeOf, claim, balanceOf, startAt, tell, ...t } = await openMomo();
  const { account, before, text, facts, outcome } = sample;
  await startAt(account, before);
  await tell(text.replace("{CODE}", await codeOf(ama)), account);
  const { rows } = succeeded(await getMomoOverview(shop, admin, { size: 5, all: true })).messages;
  expect(rows).toMatchObject([{ status: outcome }]);
  if (outcome !== "credited") await claim(ama, facts.amountPesewas / 100, facts.transactionId);
  phone.balances[account] += facts.changePesewas;
  await phone.receive({ account, amount: 20, reference: await codeOf(kofi) });
  const due = facts.kind === "received" ? facts.amountPesewas : 0;
  expect([await balanceOf(ama), await balanceOf(kofi), await t.reasons()]).toEqual([due, 2000, []]);
  await t.expectBalancedBooks();
});

test("unknown money in moves the chain, and only an admin can credit it, whatever its code or claim", async () => {
  const { shop, admin, phone, ama, kofi, codeOf, claim, balanceOf, toReview, ...t } = await openMomo();
  const late = phone.compose({ amount: 5 }, "out");
  const { transactionId } = await phone.receive({
    amount: 60,
    reference: await codeOf(ama),
    wording: "Never seen before",
  });
  await phone.receive({ amount: 20, reference: await codeOf(kofi), wording: "From a bank" });
  await phone.forward(late);
  await claim(ama, 60, transactionId);
  await t.pass(minuteMs);
  expect([await balanceOf(ama), await balanceOf(kofi)]).toEqual([0, 2000]);
  const listed = await toReview();
  expect(listed).toMatchObject([{ reason: "unknown_wording", user: { username: ama.username } }]);
  succeeded(await creditMessage(shop, admin, listed[0].id, ama.phone));
  expect(await balanceOf(ama)).toBe(6000);
  await t.expectBalancedBooks();
});

test("unknown money in is kept for review when it explains a fork, or the balance is entered again", async () => {
  const { clock, phone, alerts, reasons, startAt } = await openMomo();
  const texts = [50, -50, 20].map((change) => {
    clock.now += minuteMs;
    const moved = { amount: Math.abs(change), wording: "Never seen before" } as const;
    return { ...phone.compose(moved, change > 0 ? "in" : "out"), sentAt: clock.now };
  });
  for (const place of [0, 2, 1]) await phone.forward(texts[place]);
  expect([await alerts(), await reasons()]).toEqual([[], ["unknown_wording", "unknown_wording"]]);
  phone.balances.MTN += 1;
  await phone.receive({ amount: 7, wording: "Never seen before" });
  await startAt("MTN", 2000);
  expect((await reasons()).at(-1)).toBe("before_start");
});

test.each([
  "Bonus GHS 1.00 GHS 2.00 GHS 50.00 GHS 3.00. Your new balance: GHS 1050.00.",
  "Bonus GHS 500.00. Fee was GHS 450.00. Your new balance: GHS 1050.00.",
  "Bonus GHS 50.00. Your new balance: GHS 950.00. Your new balance: GHS 1050.00.",
])("the stuffed text %j does not move the chain", async (text) => {
  const { tell, sql } = await openMomo();
  await tell(text);
  expect(await sql("select 1 from momo_links where kind != 'entered'")).toEqual([]);
});

test("a text that was held before fees were stored still joins the chain", async () => {
  const { phone, ama, codeOf, balanceOf, sql } = await openMomo();
  const late = phone.compose({ amount: 5 }, "out");
  await phone.pay({ amount: 30, fee: 0.3 });
  await phone.receive({ amount: 60, reference: await codeOf(ama) });
  await sql("update momo_messages set fee_pesewas = 0");
  await phone.forward(late);
  expect(await balanceOf(ama)).toBe(6000);
});

test.each([1, 2, 3])(
  "reworded texts keep the chain moving, and only true receipts credit (seed %i)",
  async (seed) => {
    const { shop, admin, clock, phone, ama, kofi, codeOf, balanceOf, startAt, tell, sql, ...t } =
      await openMomo();
    succeeded(await setMomoLimits(shop, admin, { perPayment: "500", perDay: "50000", silentHours: "0" }));
    for (const account of ["MTN", "Telecel"] as const) await startAt(account, 20_000);
    const [honest, forgers] = [await codeOf(ama), await codeOf(kofi)];
    const moves = fc.sample(fc.tuple(movement, movement, fc.integer({ min: 1, max: 5 })), {
      seed,
      numRuns: 20,
    });
    let due = 0;
    for (const [place, [moved, forged, trick]] of moves.entries()) {
      clock.now += minuteMs;
      // A forger has either the sender's name or the balance, and never both.
      const guess = phone.balances[forged.account] + changeOf(forged);
      const lie = { ...forged, reference: `${forgers} ${forged.reference}` };
      if (trick === 1)
        await phone.forward({ from: "0240000066", text: wordText(lie, guess, `9100000${1000 + place}`) });
      if (trick === 2) await tell(wordText(lie, guess + 5_000_001, `9100000${1000 + place}`), forged.account);

      phone.balances[moved.account] += changeOf(moved);
      const truth = { ...moved, reference: `${honest} ${moved.reference}` };
      await tell(wordText(truth, phone.balances[moved.account], `8100000${1000 + place}`), moved.account);
      if (moved.way === "receipt") due += moved.amountPesewas;
    }
    const { chains } = succeeded(await getMomoOverview(shop, admin, { size: 1, all: true }));
    expect(Object.fromEntries(chains.map(({ account, head }) => [account, head?.balancePesewas]))).toEqual(
      phone.balances,
    );
    expect([await balanceOf(ama), await balanceOf(kofi)]).toEqual([due, 0]);
    expect((await t.reasons()).filter((reason) => reason === "unknown_wording")).toHaveLength(
      moves.filter(([{ way }]) => way === "unknownIn").length,
    );
    expect(await sql("select 1 from momo_reversals")).toEqual([]);
    await t.expectBalancedBooks();
  },
);

test("an unknown payment out that overtakes a receipt and looks like money in credits nobody", async () => {
  const { clock, phone, ama, kofi, codeOf, claim, tell, balanceOf, alerts, reasons } = await openMomo();
  const receipt = { ...phone.compose({ amount: 100, reference: await codeOf(ama) }), sentAt: clock.now };
  clock.now += minuteMs;
  await tell(`We took GHS 50. Reference: ${await codeOf(kofi)}. Balance: GHS 1050. Trans ID: 83000000161`);
  await claim(kofi, 50, "83000000161");
  await phone.forward(receipt);
  expect([await balanceOf(ama), await balanceOf(kofi), await alerts()]).toEqual([0, 0, ["momo_fork"]]);
  expect(await reasons()).toEqual(["after_fork", "fork"]);
});

test.each([
  "You have received GHS 40.00 from AMA. Message from sender: CODE. Balance GHS 1900. Financial Transaction Id: 83000000161.",
  "Payment received for GHS 40.00 from X Balance GHS 1900 Ref: CODE Current Balance: GHS 1040.00. Transaction ID: 83000000161.",
  "GHS 900 LTD has sent you GHS 40.00. Reference: CODE. Your new balance: GHS 1040.00.",
])("a figure typed where it passes for the network's credits nothing: %j", async (text) => {
  const { ama, codeOf, tell, balanceOf, sql } = await openMomo();
  await tell(text.replace("CODE", await codeOf(ama)));
  expect([await balanceOf(ama), await sql("select 1 from momo_links where kind != 'entered'")]).toEqual([
    0,
    [],
  ]);
});
