import { expect, test } from "vitest";
import { moveOrder } from "#domain/selling/orders";
import { openShopWithServices } from "#tests/open-services";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs, hourMs } from "#values/dates";
import { advanceCheck, checkState, startBooksCheck, sweepBooks } from "./nightly-check";

/** Three days of trade by three people. */
async function openTradingShop() {
  const opened = await openShop();
  const { admin, person, buy, clock, shop } = opened;
  const buyers = [];
  for (let day = 0; day < 3; day++) {
    clock.now += dayMs;
    const [user, approver] = [await person("Agent", { cedis: 500 }), await person("Admin")];
    const { body: topUp } = await user.api.post("/recharge", { amount: 50 });
    await approver.api.put(`/recharge/${topUp._id}/approve`);
    await buy(user);
    succeeded(await moveOrder(shop, admin, (await buy(user)).reference, { status: "rejected" }));
    buyers.push(user);
  }
  async function checkInSlices(between = async (): Promise<void> => {}): Promise<string[] | undefined> {
    while (!(await advanceCheck(shop, 3))) await between();
    return (await checkState.load(shop.db)).last?.problems;
  }
  return { ...opened, buyers, checkInSlices };
}

test("trade between slices raises no false alarm", async () => {
  const { shop, admin, clock, buyers, buy, sql, checkInSlices, expectBalancedBooks } =
    await openTradingShop();
  let turns = 0;
  const problems = await checkInSlices(async () => {
    clock.now += 5 * hourMs;
    await buy(buyers[turns++ % 3]);
    const [oldest] = await sql("select reference from orders where status = 'pending' order by id limit 1");
    succeeded(await moveOrder(shop, admin, String(oldest.reference), { status: "rejected" }));
  });
  expect(turns).toBeGreaterThan(8);
  expect(problems).toEqual([]);
  await expectBalancedBooks();
});

test("the check in slices finds each damaged row once, wherever it falls", async () => {
  const { sql, checkInSlices } = await openTradingShop();
  await sql("update users set balance_pesewas = balance_pesewas + 1");
  await sql("update orders set price_pesewas = 400");
  await sql("update top_ups set amount_pesewas = 6000");
  await sql("update transfer_totals set count = 9 where kind = 'refund' and period != 'ever'");
  const problems = (await checkInSlices()) ?? [];
  const count = (words: string): number => problems.filter((problem) => problem.includes(words)).length;
  const kinds = [
    "The balance of",
    "charge for list",
    "refund for order",
    "credit for top-up",
    "price of orders for agent",
    "count of transfers",
  ];
  expect(kinds.map(count)).toEqual([7, 6, 3, 3, 3, 4]);
});

test("the check starts once a night, tells of a difference, and takes it back when mended", async () => {
  const { shop, admin, clock, person, sql, runJobs, pass } = await openShopWithServices();
  const user = await person("Customer", { cedis: 10 });
  const checks = () => sql("select id from jobs where kind = 'check_books'");
  const incidents = () => sql("select subject, detail from concerns where cause = 'books_differ'");
  await sql("update users set balance_pesewas = 1001 where id = ?", user.id);
  await sweepBooks(shop);
  expect(await checks()).toEqual([]);

  clock.now = Date.UTC(2026, 2, 5, 2);
  await Promise.all([sweepBooks(shop), sweepBooks(shop)]);
  expect(await checks()).toHaveLength(1);
  await runJobs();
  await sweepBooks(shop);
  expect(await checks()).toEqual([]);
  const detail = expect.stringContaining(`The balance of ${user.username}`);
  expect(await incidents()).toEqual([{ subject: "Check of 05/03/2026", detail }]);
  await pass(dayMs);
  expect(await incidents()).toEqual([{ subject: "Check of 06/03/2026", detail }]);

  await sql("update users set balance_pesewas = 1000 where id = ?", user.id);
  expect(await startBooksCheck(shop, user)).toMatchObject({ code: "forbidden" });
  succeeded(await startBooksCheck(shop, admin));
  await runJobs();
  expect(await incidents()).toEqual([]);
});

test("no run of the check reads more as the history grows", { tags: ["long"] }, async () => {
  const mostRowsRead = async (size: number): Promise<number> => {
    const { shop, admin, database, sql } = await openShop();
    // The rows need not agree with each other: only what is read matters here.
    const insert = (into: string, values: string) =>
      sql(`with recursive numbers (n, id, at) as (select 0, '10000', 0 union all
        select n + 1, cast(10001 + n as text), (n + 1) * ${hourMs} from numbers where n < ${size - 1})
        insert into ${into} select ${values} from numbers`);
    await insert("users (id, username, email, phone, password_hash, created_at)", "id, id, id, id, '', at");
    await insert(
      "orders (reference, lot, lot_size, user_id, network, offer, receiver, price_pesewas, cost_pesewas, status, last_event_number, created_at)",
      `id, id, 1, '${admin.id}', 'MTN', '1GB', '', 5, 4, 'rejected', 1, at`,
    );
    await insert(
      "order_events (user_id, order_reference, number, kind, status, created_at)",
      "id, id, 1, 'placed', 'rejected', at",
    );
    await insert(
      "top_ups (reference, user_id, amount_pesewas, status, created_at)",
      "id, id, 5, 'approved', at",
    );
    await insert(
      "transfers (kind, cause, user_id, from_account, to_account, amount_pesewas, balance_after_pesewas, memo, created_at)",
      "'purchase', id, id, 'wallet', 'sales', 5, 0, '', at",
    );
    let [most, isDone] = [0, false];
    while (!isDone) {
      const { rowsRead } = await database.measure(async () => {
        isDone = await advanceCheck(shop, 48);
      });
      most = Math.max(most, rowsRead);
    }
    return most;
  };
  const small = await mostRowsRead(480);
  expect(await mostRowsRead(1440)).toBeLessThan(small * 1.1);
});
