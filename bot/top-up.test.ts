import { expect, test } from "vitest";
import { openBot } from "#tests/open-bot";
import { hourMs } from "#values/dates";

test("a transaction id sent after 'I have paid', even after a slip, claims the payment", async () => {
  const { admin, person, chatOf, sandbox, balanceOf, expectBalancedBooks } = await openBot();
  await admin.api.put("/admin/momo-balance", { account: "MTN", balance: sandbox.momo.balances.MTN / 100 });
  const payer = await person();
  const chat = await chatOf(payer);
  await chat.send("/topup 60");
  const { transactionId } = await sandbox.momo.receive({ amount: 60 });
  await chat.tap("I have paid");
  expect((await chat.send(`${transactionId}9`)).text).toContain(`${transactionId}9`);
  expect(await balanceOf(payer)).toBe(0);
  await chat.send(transactionId);
  expect(await balanceOf(payer)).toBe(6000);
  await expectBalancedBooks();
});

test.each([
  (id: string) => `Transaction ID: ${id}`,
  (id: string) =>
    `Payment made for GHS 60.00 to SHOP 0240000099. Reference: 5. Transaction Id: ${id}. Fee: 0`,
  (id: string) => `${id} Confirmed. GHS60.00 sent to 0240000099 SHOP`,
])("an id is found in a pasted message, after a payment that took an hour: %#", async (message) => {
  const { admin, person, chatOf, sandbox, clock, balanceOf, expectBalancedBooks } = await openBot();
  await admin.api.put("/admin/momo-balance", { account: "MTN", balance: sandbox.momo.balances.MTN / 100 });
  const payer = await person();
  const chat = await chatOf(payer);
  await chat.send("/topup 60");
  clock.now += hourMs;
  const { transactionId } = await sandbox.momo.receive({ amount: 60 });
  await chat.tap("I have paid");
  await chat.send(message(transactionId));
  expect(await balanceOf(payer)).toBe(6000);
  await expectBalancedBooks();
});

test("an order that quotes its customer's transaction id leaves a waiting top-up's id alone", async () => {
  const { person, chatOf, sql } = await openBot();
  const chat = await chatOf(await person());
  await chat.send("/topup 60");
  await chat.tap("I have paid");
  await chat.send("80000000001");
  expect((await chat.send("0240000011 5gb, txn id 80000000002")).text).toContain("Check this order");
  expect(await sql("select transaction_id from top_ups")).toEqual([{ transaction_id: "80000000001" }]);
});
