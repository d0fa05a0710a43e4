import { expect, test } from "vitest";
import { setPaymentTerms } from "#domain/people/shop-settings";
import { promptAgain } from "#domain/selling/guests";
import { openBot } from "#tests/open-bot";
import { withGuests } from "#tests/open-guests";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";

async function open() {
  const t = withGuests(await openBot());
  const setFee = async (cardFeePercent: number) =>
    succeeded(await setPaymentTerms(t.shop, t.admin, { cardFeePercent }));
  return { ...t, setFee, buyer: await t.person() };
}

test.each([
  ["/order/checkout", oneGb, 0.15, 0.1],
  ["/order/checkout", { ...oneGb, payerPhone: "0240000098" }, 0.15, 0.1],
  ["/recharge/checkout", { amount: 50 }, 1.5, 0.98],
  ["/recharge/checkout", { amount: 50, payerPhone: "0240000098" }, 1.5, 0.98],
  ["/guest/checkout", oneGb, 0.15, 0.1],
])("%s charges the fee that is set, but not to a payer who saw another: %j", async (path, body, old, fee) => {
  const { buyer, setFee, sql } = await open();
  await setFee(1.95);
  expect((await buyer.api.post(path, { ...body, expectedFee: old })).body).toMatchObject({
    code: "price_changed",
  });
  expect(await sql("select id from payments")).toEqual([]);
  expect((await buyer.api.post(path, { ...body, expectedFee: fee })).body).toMatchObject({ fee });
});

test("a payment that has started keeps its fee, through a repeat and a second prompt", async () => {
  const { shop, checkOut, setFee, track, paystack, sql, expectBalancedBooks } = await open();
  const purchase = { idempotencyKey: "one", expectedFee: "0.15" };
  const first = await checkOut(purchase);
  await setFee(10);
  expect(await checkOut(purchase)).toEqual(first);
  succeeded(await promptAgain(shop, first.token, { after: 1 }));
  const prompts = await sql("select reference, fee_pesewas from payments order by id");
  expect(prompts).toMatchObject([{ fee_pesewas: 15 }, { fee_pesewas: 15 }]);
  await paystack.pay(prompts[1].reference);
  expect(await track(first.token)).toMatchObject({ status: "pending", totalPesewas: 515 });
  await expectBalancedBooks();
});

test("with no fee, the price alone is charged and the books balance", async () => {
  const { buyer, setFee, paystack, balanceOf, expectBalancedBooks } = await open();
  await setFee(0);
  const { reference, amount } = (await buyer.api.post("/recharge/checkout", { amount: 50, expectedFee: 0 }))
    .body;
  await paystack.pay(reference);
  expect([amount, await balanceOf(buyer)]).toEqual([50, 5_000]);
  await expectBalancedBooks();
});

test("the bot's button with the old fee asks again", async () => {
  const { buyer, chatOf, setFee, sql } = await open();
  const chat = await chatOf(buyer);
  await chat.send("0240000099 1GB");
  await setFee(4);
  await chat.tap("by card or mobile money");
  expect(chat.last().text).toMatch(/The fee is now GH₵\s0\.20/);
  expect(await sql("select id from payments")).toEqual([]);
  await chat.tap("by card or mobile money");
  expect(await sql("select fee_pesewas from payments")).toEqual([{ fee_pesewas: 20 }]);
});

test("with no fee, an admin still hears of an overpayment", async () => {
  const { buyer, setFee, paystack, sql } = await open();
  await setFee(0);
  const { reference } = (await buyer.api.post("/recharge/checkout", { amount: 50, expectedFee: 0 })).body;
  await paystack.pay(reference, { amount: 8000 });
  expect(await sql("select cause, subject, detail from concerns")).toEqual([
    { cause: "payment_mismatch", subject: reference, detail: expect.stringContaining("30.00 is still owed") },
  ]);
});
