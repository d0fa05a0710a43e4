import { expect, test } from "vitest";
import { getTopUpEvidence } from "#domain/office/top-up-approval";
import { openMomo } from "#tests/open-momo";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { getCodeStatus, reserveUnpaidCode } from "./code-status";
import { creditMessage, dismissMessage } from "./review";
import { setMomoLimits } from "./settings";

function orders<T>(items: T[]): T[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, place) => orders(items.toSpliced(place, 1)).map((rest) => [item, ...rest]));
}

test.each([
  { name: "with its code", isCoded: true, asked: 60, ceiling: "500" },
  { name: "without its code", isCoded: false, asked: 60, ceiling: "500" },
  { name: "over the ceiling", isCoded: true, asked: 60, ceiling: "10" },
  { name: "short of what was asked", isCoded: true, asked: 600, ceiling: "500" },
  { name: "short and over the ceiling", isCoded: true, asked: 600, ceiling: "10" },
])(
  "a payment $name is credited once, in any order of text, request, claim and approval",
  { tags: ["long"] },
  async ({ isCoded, asked, ceiling }) => {
    const t = await openMomo();
    const { shop, admin, phone } = t;
    succeeded(await setMomoLimits(shop, admin, { perPayment: ceiling, perDay: "100000", silentHours: "0" }));
    for (const [place, order] of orders(["text", "paid", "claim", "approve"]).entries()) {
      const user = await t.person();
      const [code, amount] = [await t.codeOf(user), 60 + place];
      const text = phone.compose({ amount, reference: isCoded ? code : "data" });
      const pending = () =>
        t.sql("select reference from top_ups where user_id = ? and status = 'pending'", user.id);
      // The admin sees the money in the account, and approves whatever the shop says nothing against.
      const approveAll = async () => {
        for (const { reference } of await pending()) {
          const { warnings } = succeeded(await getTopUpEvidence(shop, admin, reference));
          if (!warnings.some((warning) => /already credited/.test(warning)))
            await t.approve({ reference }, { amount });
        }
      };
      const steps = {
        text: () => phone.forward(text),
        paid: () => t.claim(user, asked + place, undefined, code),
        claim: () => t.claim(user, amount, text.transactionId),
        approve: approveAll,
      };
      for (const step of order) await steps[step]();
      await approveAll();
      // With the code on its text, even an admin who reads no warning cannot credit it again.
      if (isCoded) for (const request of await pending()) await t.approve(request, { force: true });
      expect([order, await t.balanceOf(user)]).toEqual([order, amount * 100]);
      if (isCoded) expect([order, await pending()]).toEqual([order, []]);
    }
    await t.expectBalancedBooks();
  },
  120_000,
);

test("a claim by id completes the request of that amount", async () => {
  const { ama, claim } = await openMomo();
  const [request] = [succeeded(await claim(ama, 50)), await claim(ama, 70)];
  expect(succeeded(await claim(ama, 50, "80000000001")).reference).toBe(request.reference);
});

test("a new id under a declined code is recorded as a request of its own", async () => {
  const { admin, ama, claim } = await openMomo();
  const { reference } = succeeded(await claim(ama, 50));
  await admin.api.put(`/recharge/${reference}/decline`);
  expect(succeeded(await claim(ama, 50, undefined, reference)).status).toBe("declined");
  expect(succeeded(await claim(ama, 50, "80000000001", reference))).toMatchObject({
    status: "pending",
    transactionId: "80000000001",
  });
});

/** "I have paid" and a claim by id as two requests, which is how release 0.1.0 stored them. */
async function openDuplicates(amount: number) {
  const t = await openMomo();
  const duplicates = [succeeded(await t.claim(t.ama, amount)), succeeded(await t.claim(t.ama, amount))];
  const text = t.phone.compose({ amount, reference: duplicates[0].reference });
  const id = text.transactionId;
  await t.sql(
    "update top_ups set transaction_id = ?, payment_key = ? where reference = ?",
    id,
    id,
    duplicates[1].reference,
  );
  const statuses = async () =>
    (await t.sql("select status from top_ups order by status")).map(({ status }) => status);
  return { ...t, duplicates, text, statuses };
}

test("a text that answers stored duplicates credits one and closes the other", async () => {
  const { shop, phone, ama, duplicates, text, statuses, balanceOf, expectBalancedBooks } =
    await openDuplicates(50);
  await phone.forward(text);
  expect([await balanceOf(ama), await statuses()]).toEqual([5000, ["approved", "declined"]]);
  expect(await getCodeStatus(shop, ama, duplicates[0].reference)).toMatchObject({ state: "credited" });
  await expectBalancedBooks();
});

test("stored duplicates that are approved at the same moment credit once", async () => {
  const { phone, ama, duplicates, text, approve, statuses, balanceOf, expectBalancedBooks } =
    await openDuplicates(600);
  await phone.forward(text);
  await Promise.all(duplicates.map((duplicate) => approve(duplicate)));
  expect([await balanceOf(ama), await statuses()]).toEqual([60_000, ["approved", "declined"]]);
  await expectBalancedBooks();
});

test("a duplicate that was left pending after its text was credited cannot be approved", async () => {
  const { phone, ama, duplicates, text, approve, sql, balanceOf } = await openDuplicates(50);
  await phone.forward(text);
  await sql("delete from top_up_outcomes where status = 'declined'");
  await sql("update top_ups set status = 'pending' where status = 'declined'");
  expect(await approve(duplicates[0], { force: true })).toMatchObject({
    message: expect.stringContaining(`as top-up ${duplicates[1].reference}`),
  });
  expect(await balanceOf(ama)).toBe(5000);
});

test("crediting a waiting text uses up the request that its payer then made under a new code", async () => {
  const { shop, admin, clock, phone, ama, claim, toReview, sql } = await openMomo();
  const code = await reserveUnpaidCode(shop, ama);
  await phone.receive({ amount: 600, reference: code });
  clock.now += minuteMs;
  const { reference } = succeeded(await claim(ama, 600, undefined, await reserveUnpaidCode(shop, ama)));
  succeeded(await creditMessage(shop, admin, (await toReview())[0].id, ama.phone));
  expect(succeeded(await claim(ama, 600, undefined, code)).reference).toBe(reference);
  expect(await sql("select status from top_ups")).toEqual([{ status: "approved" }]);
});

test("approving the request that a payer made under a new code uses up their waiting text", async () => {
  const { shop, admin, clock, phone, ama, claim, approve, reasons, balanceOf, expectBalancedBooks } =
    await openMomo();
  const code = await reserveUnpaidCode(shop, ama);
  await phone.receive({ amount: 600, reference: code });
  clock.now += minuteMs;
  const next = await reserveUnpaidCode(shop, ama);
  expect(await getCodeStatus(shop, ama, next)).toMatchObject({
    recent: [{ reference: code, amountPesewas: 60_000, status: "pending" }],
  });
  const request = succeeded(await claim(ama, 600));
  expect(succeeded(await getTopUpEvidence(shop, admin, request.reference)).texts).toMatchObject([
    { note: expect.stringContaining("an earlier code of this user") },
  ]);
  succeeded(await approve(request));
  expect([await balanceOf(ama), await reasons()]).toEqual([60_000, []]);
  expect(await getCodeStatus(shop, ama, code)).toMatchObject({ state: "credited" });

  // Had the request been for a second payment, that one's text is still there to credit.
  await phone.receive({ amount: 600, reference: next });
  expect(await reasons()).toEqual(["over_payment_ceiling"]);
  await expectBalancedBooks();
});

test("a waiting text stays with the pending request of its own code", async () => {
  const { phone, ama, claim, approve, reasons, balanceOf } = await openMomo();
  const first = succeeded(await claim(ama, 600));
  await phone.receive({ amount: 600, reference: first.reference });
  succeeded(await approve(succeeded(await claim(ama, 600))));
  expect(await reasons()).toEqual(["over_payment_ceiling"]);
  succeeded(await approve(first));
  expect([await balanceOf(ama), await reasons()]).toEqual([120_000, []]);
});

test("a notice follows its code from unpaid to received, and only its user sees it", async () => {
  const { shop, admin, phone, ama, kofi, claim, toReview } = await openMomo();
  const code = await reserveUnpaidCode(shop, ama);
  const state = async () => (await getCodeStatus(shop, ama, code))?.state;
  expect([await state(), await getCodeStatus(shop, kofi, code)]).toEqual(["unpaid", null]);
  await phone.forward({
    ...phone.compose({ account: "Telecel", amount: 9, reference: code }),
    from: "0240000066",
  });
  expect(await state()).toBe("unpaid");
  await phone.receive({ amount: 600, reference: code });
  expect(await getCodeStatus(shop, ama, code)).toMatchObject({ state: "arrived", amountPesewas: 60_000 });
  expect(await reserveUnpaidCode(shop, ama)).not.toBe(code);
  succeeded(await dismissMessage(shop, admin, (await toReview())[1].id));
  succeeded(await claim(ama, 50, undefined, code));
  expect(await state()).toBe("submitted");
  await phone.receive({ amount: 55, reference: code });
  expect(await getCodeStatus(shop, ama, code)).toMatchObject({
    state: "credited",
    topUp: { amountPesewas: 5500, askedPesewas: 5000 },
  });
});
