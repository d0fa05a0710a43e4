import { describe, expect, test } from "vitest";
import { moveToWallet } from "#domain/money/earnings";
import { approvePayout } from "#domain/money/payouts";
import { getMomoOverview, settleReversal } from "#domain/money/top-ups";
import { recountBooks } from "#domain/office/books";
import { reversePayment } from "#domain/selling/checkout";
import { cancelOrder, placeOrders } from "#domain/selling/orders";
import { openCards } from "#tests/open-cards";
import { openMomo } from "#tests/open-momo";
import { withPayouts } from "#tests/open-payouts";
import { oneGb, openShop } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { adjustWallet } from "./adjust";
import { localWallets } from "./wallet-queue";
import { writeOffDebt } from "./write-off";

type Opened = Awaited<ReturnType<typeof openShop>>;

/** Amounts are in cedis. */
function withDebts<T extends Opened>(t: T) {
  return {
    ...t,
    debit: async ({ id }, amount: number) =>
      succeeded(await adjustWallet(t.shop, t.admin, { userId: id, amount: -amount, allowDebt: true })),
    async walletOf(user): Promise<{ balance: number; debt: number }> {
      const { balance, debt } = (await user.api.get("/user/me")).body;
      return { balance, debt };
    },
  };
}

test("a debit empties the wallet and leaves the rest owing, and the statement and the books follow the debt to its end", async () => {
  const { admin, person, fund, walletOf, expectBalancedBooks } = withDebts(await openShop());
  const user = await person("Customer", { cedis: 10 });

  const debit = { chosenId: user.id, amount: -50, reason: "Credited twice", allowDebt: true };
  expect((await admin.api.put("/user/balance", debit)).body).toEqual({ balance: 0, debt: 40 });
  await fund(user, 15);
  const writeOff = (amount: number, reason = "Goodwill") =>
    admin.api.post(`/user/${user.id}/write-off`, { amount, reason });
  const refused = [await writeOff(25.01), await writeOff(0), await writeOff(-1), await writeOff(5, " ")];
  expect(refused.map(({ status }) => status)).toEqual([400, 400, 400, 400]);
  expect((await writeOff(5)).body.debt).toBe(20);
  expect((await admin.api.get("/user?status=In+debt")).body).toMatchObject([{ _id: user.id }]);
  await fund(user, 21);

  expect(await walletOf(user)).toEqual({ balance: 1, debt: 0 });
  expect((await writeOff(1)).status).toBe(409);
  const { body: statement } = await user.api.get("/user/statement");
  expect(statement.toReversed().map(({ kind, amount, debtChange }) => [kind, amount, debtChange])).toEqual([
    ["credit", 10, 0],
    ["debit", -10, 0],
    ["debit_debt", 0, 40],
    ["credit", 15, 0],
    ["debt_repayment", -15, -15],
    ["debt_write_off", 0, -5],
    ["credit", 21, 0],
    ["debt_repayment", -20, -20],
  ]);
  const { usersDebt } = (await admin.api.get("/admin/books/owed")).body;
  expect(usersDebt).toMatchObject({ opening: 0, closing: 0 });
  expect(usersDebt.movements).toEqual(
    expect.arrayContaining([
      { kind: "debit_debt", amount: 40 },
      { kind: "debt_repayment", amount: -35 },
      { kind: "debt_write_off", amount: -5 },
    ]),
  );
  expect((await admin.api.get("/admin/summary")).body.losses).toBe(5);
  await expectBalancedBooks();
});

test("the books check finds a debt that the ledger does not explain", async () => {
  const { shop, person, debit, sql } = withDebts(await openShop());
  const user = await person();
  await debit(user, 10);
  await sql("update users set wallet_debt_pesewas = 999 where id = ?", user.id);
  expect(JSON.stringify((await recountBooks(shop)).problems)).toContain(`The debt of ${user.username}`);
});

describe("under races", () => {
  test.each([
    ["the wallet's Durable Object", true],
    ["many instances of the wallet", false],
  ])("debits, credits, write-offs and purchases through %s add up", async (_, objects) => {
    const { shop, admin, person, debit, walletOf, expectBalancedBooks } = withDebts(
      await openShop({ objects }),
    );
    const user = await person();
    await debit(user, 20);
    const userId = user.id;
    const steps = [
      {
        cedis: 12,
        run: (on, idempotencyKey) => adjustWallet(on, admin, { userId, amount: 12, idempotencyKey }),
      },
      {
        cedis: -7,
        run: (on, idempotencyKey) =>
          adjustWallet(on, admin, { userId, amount: -7, allowDebt: true, idempotencyKey }),
      },
      {
        cedis: 1,
        run: (on, idempotencyKey) =>
          writeOffDebt(on, admin, { userId, amount: 1, reason: "Goodwill", idempotencyKey }),
      },
      { cedis: -5, run: (on, idempotencyKey) => placeOrders(on, user, { lines: [oneGb], idempotencyKey }) },
    ];
    const instances = Array.from({ length: 3 }, () =>
      objects ? shop : { ...shop, wallets: localWallets(() => shop) },
    );

    // Each request is sent twice.
    const changes = await atOnce(24, async (n) => {
      const { cedis, run } = steps[n % 4];
      const results = await atOnce(2, (copy) => run(instances[(n + copy) % 3], `key-${n}`));
      return results.some(({ ok }) => ok) ? cedis : 0;
    });

    const net = changes.reduce((sum, cedis) => sum + cedis, -20);
    expect(changes.filter((cedis) => cedis === 12 || cedis === -7)).toHaveLength(12);
    expect(await walletOf(user)).toEqual({ balance: Math.max(net, 0), debt: Math.max(-net, 0) });
    await expectBalancedBooks();
  });

  test("a Durable Object whose reply is lost after it commits owes, repays and writes off once", async () => {
    const { shop, admin, person, walletOf, expectBalancedBooks } = withDebts(
      await openShop({ objects: true }),
    );
    const user = await person("Customer", { cedis: 5 });
    const run: typeof shop.wallets.run = async (...call) => {
      await shop.wallets.run(...call);
      throw new Error("Network connection lost.");
    };
    const userId = user.id;

    for (const send of [
      (on) => adjustWallet(on, admin, { userId, amount: -25, allowDebt: true, idempotencyKey: "debit" }),
      (on) => adjustWallet(on, admin, { userId, amount: 8, idempotencyKey: "credit" }),
      (on) => writeOffDebt(on, admin, { userId, amount: 2, reason: "Goodwill", idempotencyKey: "write-off" }),
    ]) {
      await expect(send({ ...shop, wallets: { run } })).rejects.toThrow("connection lost");
      expect(tally(await atOnce(2, () => send(shop)))).toEqual({ ok: 2 });
    }

    expect(await walletOf(user)).toEqual({ balance: 0, debt: 10 });
    await expectBalancedBooks();
  });

  test("a credit and a write-off of the same debt end it once", async () => {
    const { shop, admin, person, debit, walletOf, expectBalancedBooks } = withDebts(await openShop());
    const user = await person();
    await debit(user, 20);
    const other = { ...shop, wallets: localWallets(() => shop) };

    const [, writtenOff] = await Promise.all([
      adjustWallet(shop, admin, { userId: user.id, amount: 20 }),
      writeOffDebt(other, admin, { userId: user.id, amount: 20, reason: "Gone away" }),
    ]);

    expect(await walletOf(user)).toEqual({ balance: writtenOff.ok ? 20 : 0, debt: 0 });
    await expectBalancedBooks();
  });

  test.each(["before", "after"] as const)(
    "a write that is lost %s it commits owes once and repays once",
    async (when) => {
      const { person, database, debit, fund, walletOf, expectBalancedBooks } = withDebts(await openShop());
      const user = await person("Customer", { cedis: 5 });

      database.failNext(when, /set wallet_debt_pesewas/);
      await debit(user, 25);
      expect(await walletOf(user)).toEqual({ balance: 0, debt: 20 });
      database.failNext(when, /set wallet_debt_pesewas/);
      await fund(user, 8);

      expect(await walletOf(user)).toEqual({ balance: 0, debt: 12 });
      await expectBalancedBooks();
    },
  );
});

test("a reversed top-up that was spent becomes a debt once, and the next top-up repays it", async () => {
  const { shop, admin, ama, phone, codeOf, debit, walletOf, runJobs, sandbox, ...t } = withDebts(
    await openMomo(),
  );
  const code = await codeOf(ama);
  const { transactionId } = await phone.receive({ amount: 100, reference: code });
  await debit(ama, 70);
  await phone.reverse("reversed", { amount: 100, transactionId });
  const [{ id }] = succeeded(await getMomoOverview(shop, admin, { size: 1, all: false })).reversals;

  const results = await atOnce(3, () => settleReversal(shop, admin, id, code, { allowDebt: true }));

  expect(tally(results)).toEqual({ ok: 1, already_decided: 2 });
  expect(await walletOf(ama)).toEqual({ balance: 0, debt: 70 });
  await runJobs();
  expect(JSON.stringify(sandbox.sms.sent())).toMatch(/took back GHS 100.00.*You owe GHS 70.00/);
  await phone.receive({ amount: 80, reference: await codeOf(ama) });
  expect(await walletOf(ama)).toEqual({ balance: 10, debt: 0 });
  expect((await admin.api.get("/admin/summary")).body.losses).toBe(0);
  await t.expectBalancedBooks();
});

test("a chargeback becomes a debt, which a checkout does not repay but its refund and a card top-up do", async () => {
  const { shop, admin, buyer, paystack, debit, walletOf, ...t } = withDebts(await openCards());
  const reference = await t.paidTopUp();
  await debit(buyer, 150);
  await paystack.refund(reference, { amount: 20_000 });

  const results = await atOnce(2, () =>
    reversePayment(shop, admin, { reference, amount: 200, allowDebt: true }),
  );

  expect(tally(results)).toEqual({ ok: 1, already_decided: 1 });
  expect([await walletOf(buyer), await t.alerts()]).toEqual([{ balance: 0, debt: 150 }, {}]);
  const { order } = await t.paidOrder();
  expect(await walletOf(buyer)).toEqual({ balance: 0, debt: 150 });
  succeeded(await cancelOrder(shop, buyer, order));
  expect(await walletOf(buyer)).toEqual({ balance: 0, debt: 145 });
  await t.paidTopUp();
  expect(await walletOf(buyer)).toEqual({ balance: 55, debt: 0 });
  await t.expectBalancedBooks();
});

test("a debtor can neither ask for a payout nor be paid one, until earnings moved to the wallet repay the debt", async () => {
  const { shop, admin, agent, ask, asked, debit, walletOf, ...t } = withDebts(
    await withPayouts(await openShop()),
  );
  const reference = await asked();
  await debit(agent, 10);

  const blocked = { code: "payout_blocked", message: expect.stringContaining("wallet owes the shop") };
  expect(await approvePayout(shop, admin, reference, { byHand: true })).toMatchObject(blocked);
  expect(await ask()).toMatchObject(blocked);
  succeeded(await moveToWallet(shop, agent, { amount: 12 }));

  expect(await walletOf(agent)).toEqual({ balance: 2, debt: 0 });
  succeeded(await approvePayout(shop, admin, reference, { byHand: true }));
  await t.expectBalancedBooks();
});
