import { expect, test } from "vitest";
import { openBot } from "#tests/open-bot";

test("a transaction id sent after 'I have paid', even after a slip, claims the payment", async () => {
  const { admin, person, chatOf, sandbox, balanceOf, expectBalancedBooks } = await openBot();
  await admin.api.put("/admin/momo-balance", { account: "MTN", balance: sandbox.momo.balances.MTN / 100 });
  const payer = await person();
  const chat = await chatOf(payer);
  await chat.send("/topup 60");
  const { transactionId } = await sandbox.momo.receive({ amount: 60 });
  await chat.tap("I have paid");
  await chat.send(`${transactionId}9`);
  expect(await balanceOf(payer)).toBe(0);
  await chat.send(transactionId);
  expect(await balanceOf(payer)).toBe(6000);
  await expectBalancedBooks();
});
