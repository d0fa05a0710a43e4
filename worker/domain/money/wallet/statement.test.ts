import { expect, test } from "vitest";
import { decideTopUp, requestTopUp } from "#domain/money/top-ups";
import { moveOrder } from "#domain/selling/orders";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";
import { adjustWallet } from "./adjust";
import { listStatement, type StatementLine, type StatementQuery } from "./statement";

/** A top-up on 4 March, two purchases and a refund on the 5th, and two adjustments on the 6th. */
async function openWithHistory() {
  const opened = await openShop();
  const { shop, admin, clock, person, buy, fund } = opened;
  const user = await person();
  await person("Agent", { cedis: 7 });
  const topUp = succeeded(await requestTopUp(shop, user, { amount: 50 }));
  succeeded(await decideTopUp(shop, admin, topUp.reference, { status: "approved" }));
  clock.now += dayMs;
  await buy(user);
  const order = await buy(user);
  succeeded(await moveOrder(shop, admin, order.reference, { status: "rejected", reason: "No stock" }));
  clock.now += dayMs;
  await fund(user, 0.1);
  succeeded(await adjustWallet(shop, admin, { userId: user.id, amount: -2.35, reason: "100% 'twice'" }));
  // Back to the day on which their sessions are good.
  clock.now -= 2 * dayMs;
  return { ...opened, user, order, topUp };
}

test("a statement's lines add up to the balance, across pages", async () => {
  const { shop, user, order, topUp, balanceOf, expectBalancedBooks } = await openWithHistory();
  const lines: StatementLine[] = [];
  let cursor: string | undefined;
  do {
    const page = succeeded(await listStatement(shop, user, { size: 2, cursor }));
    lines.push(...page.rows);
    cursor = page.next ?? undefined;
  } while (cursor);

  expect(lines.reverse()).toMatchObject([
    { title: "Top-up", changePesewas: 5000, record: "topUp", reference: topUp.reference },
    { title: "Purchase", changePesewas: -500, detail: "MTN 1GB for 0240000099" },
    { title: "Purchase", changePesewas: -500, record: "lot", reference: order.reference },
    { title: "Refund", changePesewas: 500, record: "order", reference: order.reference },
    { title: "Added by the shop", changePesewas: 10, record: null },
    { title: "Deducted by the shop", changePesewas: -235, detail: "100% 'twice'" },
  ]);
  let balancePesewas = 0;
  for (const line of lines) {
    balancePesewas += line.changePesewas;
    expect(line.balanceAfterPesewas).toBe(balancePesewas);
  }
  expect(await balanceOf(user)).toBe(balancePesewas);
  await expectBalancedBooks();
});

test("a statement is narrowed by days, and by any words that it shows", async () => {
  const { shop, user } = await openWithHistory();
  const kinds = async (query: Partial<StatementQuery>) =>
    succeeded(await listStatement(shop, user, { size: 10, ...query })).rows.map(({ kind }) => kind);
  expect(await kinds({ from: "2026-03-05", to: "2026-03-05" })).toEqual(["refund", "purchase", "purchase"]);
  expect(await kinds({ to: "2026-03-04" })).toEqual(["top_up"]);
  expect(await kinds({ search: "refund 1gb" })).toEqual(["refund"]);
  expect(await kinds({ search: "deducted % '" })).toEqual(["debit"]);
  expect(await kinds({ search: "word ".repeat(60) })).toEqual([]);
  expect((await user.api.get("/user/statement?from=2026-02-30")).status).toBe(400);
});

test("a search takes letters beyond English in any case", async () => {
  const { shop, admin, person } = await openShop();
  const user = await person();
  await admin.api.put("/user/balance", { chosenId: user.id, amount: 5, reason: "Ɔdɔ for ÉLISE" });
  for (const search of ["Ɔdɔ", "ɔdɔ", "ƆDƆ élise"]) {
    expect(succeeded(await listStatement(shop, user, { size: 10, search })).rows, search).toHaveLength(1);
  }
  const alphabet = "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþßŉ ".repeat(9);
  expect(succeeded(await listStatement(shop, user, { size: 10, search: alphabet })).rows).toEqual([]);
});

test("only its owner and an admin can read a statement", async () => {
  const { user, admin, person, api } = await openWithHistory();
  const path = `/user/statement?limit=1&userId=${user.id}`;
  const newest = [{ kind: "debit", amount: -2.35, balanceAfter: 42.75 }];
  expect((await user.api.get("/user/statement?limit=1")).body).toMatchObject(newest);
  expect((await admin.api.get(path)).body).toMatchObject(newest);
  expect((await (await person("SuperAgent")).api.get(path)).status).toBe(403);
  expect((await api.get(path)).status).toBe(401);
});

test("a page of a long statement reads little more than its own rows", async () => {
  const { shop, user, database, sql } = await openWithHistory();
  await sql(
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < 3000)
     insert into transfers (kind, cause, user_id, from_account, to_account, amount_pesewas, balance_after_pesewas, memo, created_at)
     select 'credit', i, ?, 'adjustments', 'wallet', 1, i, '', i * 3600000 from n`,
    user.id,
  );
  const cursor = "older-360000000-1";
  for (const query of [
    {},
    { cursor },
    { from: "1970-01-10", to: "1970-01-20" },
    { cursor, to: "1970-04-01" },
  ]) {
    const { rowsRead } = await database.measure(() => listStatement(shop, user, { size: 10, ...query }));
    expect(rowsRead, JSON.stringify(query)).toBeLessThan(40);
  }
});
