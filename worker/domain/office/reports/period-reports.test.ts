import { expect, test } from "vitest";
import { commit } from "#domain/kernel";
import { decideTopUp, requestTopUp } from "#domain/money/top-ups";
import { moveOrder, refundOrder } from "#domain/selling/orders";
import { totalWrites } from "#internal/selling/orders/totals";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs, dayOf } from "#values/dates";
import { sumOf } from "#values/money";
import { getPeriodBooks } from "./period-books";
import { getProfit } from "./profit";

const periods = [
  { from: "2026-03-05", to: "2026-03-05" },
  { from: "2026-03-06", to: "2026-04-01" },
  { from: "2026-03-31", to: "2026-03-31" },
  { from: "2020-01-01", to: "2030-01-01" },
];
const day = "date(created_at / 1000, 'unixepoch')";

/** Trade on both sides of two midnights. Each round undoes an order of the round before. 2GB has no cost. */
async function openTradingShop() {
  const opened = await openShop();
  const { shop, admin, clock, person, buy, fund, sql } = opened;
  await sql("update packages set cost_pesewas = 0 where offer = '2GB'");
  const buyers = [
    await person("Customer", { cedis: 200 }),
    await person("Agent", { cedis: 200 }),
    await person("SuperAgent", { cedis: 200 }),
  ];
  let earlier: string | undefined;
  const instants = ["2026-03-06", "2026-04-01"]
    .map(Date.parse)
    .flatMap((midnight) => [midnight - 1, midnight]);
  for (const [round, now] of instants.entries()) {
    clock.now = now;
    const reason = "Not delivered";
    if (earlier && round % 2)
      succeeded(await moveOrder(shop, admin, earlier, { status: "rejected", reason }));
    else if (earlier) {
      for (const status of ["processing", "completed"] as const)
        succeeded(await moveOrder(shop, admin, earlier, { status }));
      succeeded(await refundOrder(shop, admin, earlier, { reason }));
    }
    for (const [place, buyer] of buyers.entries()) {
      earlier = (await buy(buyer, { offer: ["1GB", "2GB", "5GB"][(round + place) % 3] })).reference;
    }
    const topUp = succeeded(await requestTopUp(shop, buyers[0], { amount: 50 + round }));
    succeeded(await decideTopUp(shop, admin, topUp.reference, { status: "approved" }));
    await fund(buyers[1], round % 2 ? 3 : -7);
  }
  return { ...opened, buyers };
}

test("profit by day, package and agent equals a plain recount of the orders", async () => {
  const { shop, admin, sql, expectBalancedBooks } = await openTradingShop();
  for (const period of periods) {
    const recount = (label: string, where = "true") =>
      sql(
        `select ${label}, count(*) as count, sum(price_pesewas) as salesPesewas, sum(cost_pesewas) as costPesewas,
          sum(commission_pesewas) as commissionPesewas, sum(price_pesewas - commission_pesewas - cost_pesewas) as profitPesewas
        from orders join (select id as user_id, username, level from users) using (user_id)
        where status != 'rejected' and not is_refunded and ${day} between ? and ? and ${where}
        group by 1 order by ${label.endsWith("time") ? "1" : "profitPesewas desc, 1"}`,
        period.from,
        period.to,
      );
    const profit = succeeded(await getProfit(shop, admin, period));
    const time = period.from < "2026" ? `substr(${day}, 1, 7)` : day;
    expect(profit.byTime.rows.filter(({ count }) => count > 0)).toEqual(await recount(`${time} as time`));
    expect(profit.byPackage).toEqual(
      await recount("network || ' ' || offer as name, sum(cost_pesewas = 0) as uncosted"),
    );
    expect(profit.byAgent).toEqual(await recount("username, user_id as id", "level != 'Customer'"));
    expect(await recount("'all'")).toMatchObject([profit.total]);
    expect(await recount("'others'", "level = 'Customer'")).toMatchObject([profit.otherBuyers]);
  }
  await expectBalancedBooks();
});

test("the profit page reads nothing for a customer, and one total for an agent's day", async () => {
  const { shop, admin, database, person, buy, sql } = await openShop();
  const order = await buy(await person("Customer", { cedis: 5 }));
  const buyers = await sql(
    `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 400)
    insert into users (id, username, email, phone, password_hash, level, created_at)
    select 'u' || n, 'u' || n, 'u' || n, 'u' || n, '', iif(n <= 20, 'Agent', 'Customer'), 0 from numbers
    returning id as userId, level as buyerLevel`,
  );
  const from = "2026-01-01";
  const month = (status: string) =>
    Array.from({ length: 30 }, (_, days) => Date.parse(from) + days * dayMs).flatMap((createdAt) =>
      buyers.map((buyer) => ({ ...order, ...buyer, costPesewas: 400, status, createdAt })),
    );
  const [pending, processing, completed] = ["pending", "processing", "completed"].map(month);
  await commit(shop.db, totalWrites([], pending));
  const delivery = await database.measure(() =>
    commit(shop.db, [...totalWrites(pending, processing), ...totalWrites(processing, completed)]),
  );

  const january = () => getProfit(shop, admin, { from, to: "2026-01-31" });
  expect(succeeded(await january())).toMatchObject({
    byAgent: { length: 20 },
    otherBuyers: { count: 11_400 },
  });
  expect((await database.measure(january)).rowsRead).toBeLessThan(2000);
  expect(delivery.rowsWritten).toBeLessThan(200);
});

test("an order stays with the level at which it was bought", async () => {
  const { shop, admin, person, buy, sql, expectBalancedBooks } = await openShop();
  const buyer = await person("Agent", { cedis: 20 });
  const [, rejected] = [await buy(buyer), await buy(buyer)];
  await sql("update users set level = 'Customer' where id = ?", buyer.id);
  await buy(buyer);
  succeeded(await moveOrder(shop, admin, rejected.reference, { status: "rejected", reason: "No stock" }));
  expect(succeeded(await getProfit(shop, admin, {}))).toMatchObject({
    byAgent: [{ id: buyer.id, count: 1, salesPesewas: 450 }],
    otherBuyers: { count: 1, salesPesewas: 500 },
  });
  await expectBalancedBooks();
});

test("the books of any period open and close on the ledger's balances, and add up", async () => {
  const { shop, admin, sql, expectBalancedBooks } = await openTradingShop();
  const owed = async (comparison: string, date: string) =>
    (
      await sql(
        `select total(balance_after_pesewas) as owed from transfers
      where id in (select max(id) from transfers where ${day} ${comparison} ? group by user_id)`,
        date,
      )
    )[0].owed;
  for (const { from, to } of periods) {
    const { openingPesewas, closingPesewas, lines } = succeeded(
      await getPeriodBooks(shop, admin, { from, to }),
    );
    expect([openingPesewas, closingPesewas]).toEqual([await owed("<", from), await owed("<=", to)]);
    expect(openingPesewas + sumOf(lines, (line) => line.changePesewas)).toBe(closingPesewas);
    expect(lines.filter(({ count }) => count > 0).sort((a, b) => a.kind.localeCompare(b.kind))).toMatchObject(
      await sql(
        `select kind, count(*) as count, sum(amount_pesewas) as amountPesewas from transfers
        where ${day} between ? and ? group by kind`,
        from,
        to,
      ),
    );
  }
  await expectBalancedBooks();
});

test.for([getProfit, getPeriodBooks])(
  "a report is for admins, of this month unless asked otherwise (%#)",
  async (get) => {
    const { shop, admin, person } = await openShop();
    expect(await get(shop, admin, {})).toMatchObject({
      value: { period: { from: "2026-03-01", to: dayOf(shop.now()) } },
    });
    expect(await get(shop, await person("Agent"), {})).toMatchObject({ code: "forbidden" });
    expect(await get(shop, admin, { to: "2026-02-30" })).toMatchObject({ field: "to" });
    expect(await get(shop, admin, { from: "2026-03-02", to: "2026-03-01" })).toMatchObject({ field: "from" });
  },
);
