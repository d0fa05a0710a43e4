import { expect, test } from "vitest";
import { placeOrders } from "#domain/selling/orders";
import { numbered, openGuests } from "#tests/open-guests";
import { oneGb } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { maxUnpaidInHour } from "../limits";
import { checkOwnPrompt, promptForOrder, promptForTopUp, promptOwnAgain, submitOwnCode } from "./own-prompts";

const purchase = { line: oneGb, idempotencyKey: "key" };

test("a user's own number is prompted at their own price, and a second approval goes to their wallet", async () => {
  const { shop, person, paystack, balanceOf, sql, expectBalancedBooks } = await openGuests();
  const agent = await person("Agent");
  const [{ payment }] = (await atOnce(2, () => promptForOrder(shop, agent, purchase))).map(succeeded);
  succeeded(await promptForOrder(shop, agent, { ...purchase, payerPhone: "0550000001" }));
  expect(paystack.prompts.map(({ phone, transaction }) => [phone, transaction.amount])).toEqual([
    [agent.phone, 464],
    ["0550000001", 464],
  ]);
  const [first, second] = paystack.prompts;
  for (const { reference } of [second, first]) await paystack.approve(reference);
  const shown = succeeded(await checkOwnPrompt(shop, agent, payment.reference));
  expect(shown).toMatchObject({ prompt: null, payment: { reference: second.reference, status: "paid" } });
  expect(await sql("select payer_phone from orders")).toEqual([{ payer_phone: null }]);
  expect(await balanceOf(agent)).toBe(450);
  await expectBalancedBooks();
});

test("the wallet and a prompt buy once under one key, whichever pays first", async () => {
  const { shop, person, paystack, sql, expectBalancedBooks } = await openGuests();
  const [early, late] = [await person("Agent", { cedis: 10 }), await person("Agent", { cedis: 10 })];
  const fromWallet = async (buyer) =>
    succeeded(await placeOrders(shop, buyer, { ...purchase, lines: [oneGb] }));
  const { reference } = succeeded(await promptForOrder(shop, early, purchase)).payment;
  await fromWallet(early);
  expect(await promptOwnAgain(shop, early, reference, {})).toMatchObject({ code: "key_reused" });
  await paystack.approve(reference);
  await paystack.approve(succeeded(await promptForOrder(shop, late, purchase)).payment.reference);
  expect((await fromWallet(late)).balancePesewas).toBe(1000);
  expect(await sql("select user_id from orders order by id")).toEqual([
    { user_id: early.id },
    { user_id: late.id },
  ]);
  await expectBalancedBooks();
});

test("a top-up by prompt is credited, and nobody else can see, repeat or answer it", async () => {
  const { shop, person, paystack, balanceOf, expectBalancedBooks } = await openGuests();
  const [user, stranger] = [await person(), await person()];
  const { reference } = succeeded(
    await promptForTopUp(shop, user, { amount: 100, payerPhone: "0200000001" }),
  ).payment;
  const { code } = paystack.lastPrompt();
  const tries = [
    await checkOwnPrompt(shop, stranger, reference),
    await promptOwnAgain(shop, stranger, reference, {}),
    await submitOwnCode(shop, stranger, reference, code),
  ];
  expect(tally(tries)).toEqual({ not_found: 3 });
  succeeded(await submitOwnCode(shop, user, reference, code));
  expect(await balanceOf(user)).toBe(10_000);
  await expectBalancedBooks();
});

test("one user can leave only so many prompts unpaid, to however many numbers", async () => {
  const { shop, person, paystack } = await openGuests();
  const user = await person();
  const asked = await atOnce(maxUnpaidInHour + 2, (place) =>
    promptForTopUp(shop, user, { amount: 100, payerPhone: numbered(place) }),
  );
  expect(tally(asked)).toEqual({ ok: maxUnpaidInHour, too_many_attempts: 2 });
  expect(paystack.prompts).toHaveLength(maxUnpaidInHour);
});
