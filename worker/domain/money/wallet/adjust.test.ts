import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";
import { atOnce, tally } from "#tests/results";
import { adjustWallet } from "./adjust";

test("an adjustment sent twice moves money once, and records who and why", async () => {
  const { shop, admin, person, balanceOf, sql, expectBalancedBooks } = await openShop();
  const user = await person();
  const credit = { userId: user.id, amount: "1,200.10", reason: "Cash", idempotencyKey: "form" };

  expect(tally(await atOnce(2, () => adjustWallet(shop, admin, credit)))).toEqual({ ok: 2 });

  expect(await balanceOf(user)).toBe(120_010);
  expect(await sql("select actor_id, deed from audit_log")).toEqual([
    { actor_id: admin.id, deed: "credited GH₵\u00a01,200.10: Cash" },
  ]);
  await expectBalancedBooks();
});

test("a debit can empty a wallet, and a bad one changes nothing", async () => {
  const { admin, person, balanceOf, expectBalancedBooks } = await openShop();
  const user = await person("Customer", { cedis: 10 });
  const adjust = (amount, chosenId = user.id, { api } = admin) =>
    api.put("/user/balance", { amount, chosenId });

  const refused = [
    adjust(-10.01),
    adjust(0),
    adjust(0.001),
    adjust(1e9),
    adjust(5, "nobody"),
    adjust(5, user.id, user),
  ];

  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([402, 400, 400, 400, 404, 403]);
  expect(await balanceOf(user)).toBe(1000);
  expect((await adjust(-10)).body).toEqual({ balance: 0, debt: 0 });
  await expectBalancedBooks();
});
