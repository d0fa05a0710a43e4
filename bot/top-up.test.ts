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

test("a new transaction id soon after an approval is a new request, and a credited one is not", async () => {
  const { admin, person, chatOf, sql, balanceOf } = await openBot();
  const payer = await person();
  const chat = await chatOf(payer);
  await chat.send("/topup 60");
  await chat.send("80000000001");
  const [{ reference }] = await sql("select reference from top_ups");
  await admin.api.put(`/recharge/${reference}/approve`);

  expect((await chat.send("80000000001")).text).toContain("was approved");
  expect((await chat.send("80000000002")).text).toMatch(/a new request.*waiting to be checked/s);
  expect(await sql("select transaction_id, status from top_ups order by id")).toEqual([
    { transaction_id: "80000000001", status: "approved" },
    { transaction_id: "80000000002", status: "pending" },
  ]);
  expect(await balanceOf(payer)).toBe(6000);
});

test("a user with ten top-ups waiting is told before paying, and again on 'I have paid'", async () => {
  const { person, chatOf, sql } = await openBot();
  const payer = await person();
  for (let count = 0; count < 10; count++) await payer.api.post("/recharge", { amount: 50 });
  const chat = await chatOf(payer);
  expect((await chat.send("/topup 60")).text).toContain("10 top-ups waiting");
  expect((await chat.tap("I have paid")).text).toMatch(/^You already have 10 top-ups waiting/);
  expect(await sql("select 1 from top_ups")).toHaveLength(10);
});

test("Approve on an alert shows the text, and credits the amount that its button names", async () => {
  const { admin, person, chatOf, sandbox, pass, balanceOf, expectBalancedBooks } = await openBot();
  await admin.api.put("/admin/momo-balance", { account: "MTN", balance: sandbox.momo.balances.MTN / 100 });
  const [payer, chat] = [await person(), await chatOf(admin)];
  const { body } = await payer.api.post("/recharge", { amount: 6000 });
  await pass(2000, 2);
  const early = await chat.tap("Approve");
  expect(early.text).toContain("No text with its code");
  const { text } = await sandbox.momo.receive({ amount: 600, reference: body._id });
  expect((await chat.tap("Yes", early)).text).toMatch(/Its text says GH₵\s600.00/);

  await chat.tap("Approve", chat.messages[0]);
  const [asking] = chat.messages;
  expect(asking.text).toContain(text);
  expect(asking.labels).toEqual(["Yes, approve GH₵\u00a0600.00", "Back"]);
  await chat.tap("Yes", asking);
  expect(await balanceOf(payer)).toBe(60_000);
  await expectBalancedBooks();
});
