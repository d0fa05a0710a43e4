import { expect, test } from "vitest";
import { decideTopUp, requestTopUp } from "#domain/money/top-ups";
import { moveOrder, refundOrder } from "#domain/selling/orders";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";
import { seededDice } from "../../../../sandbox/demo/dice";
import { getSummary } from "./summary";

type Opened = Awaited<ReturnType<typeof openShop>>;

const seed = "summary";
/** Midnights that start a month, a week, a year and a plain day, and the end of the longest two months. */
const midnights = [
  "2025-11-30",
  "2025-12-01",
  "2025-12-28",
  "2026-01-01",
  "2026-01-02",
  "2026-01-04",
  "2026-02-01",
  "2026-03-01",
];
/** The moves that bring an order to each bucket. */
const fates = {
  pending: [],
  processing: ["processing"],
  completed: ["processing", "completed"],
  rejected: ["rejected"],
  refunded: ["processing", "completed", "refunded"],
} as const;

test(`the summary equals a plain recount on both sides of each boundary (seed "${seed}")`, async () => {
  const opened = await openShop();
  const { shop, admin, clock, person, buy, fund, expectBalancedBooks } = opened;
  const dice = seededDice(seed);
  clock.now = Date.UTC(2025, 10, 1);
  const buyers = [await person("Customer", { cedis: 900 }), await person("Agent", { cedis: 900 })];
  const waiting: string[] = [];

  for (const now of midnights.map(Date.parse).flatMap((midnight) => [midnight - 1, midnight])) {
    clock.now = now;
    for (let count = 0; count < 3; count++) {
      waiting.push((await buy(dice.pick(buyers), { offer: dice.pick(["1GB", "2GB", "5GB"]) })).reference);
    }
    // Orders are often decided days after they were placed. The newest is left, so every day has a sale.
    for (let count = 0; count < 2; count++) {
      const [reference] = waiting.splice(dice.below(waiting.length - 1), 1);
      for (const status of dice.pick(Object.values(fates))) {
        const reason = "Not delivered";
        succeeded(
          status === "refunded"
            ? await refundOrder(shop, admin, reference, { reason })
            : await moveOrder(shop, admin, reference, { status, reason }),
        );
      }
    }
    const topUp = succeeded(await requestTopUp(shop, dice.pick(buyers), { amount: 50 + dice.below(50) }));
    succeeded(
      await decideTopUp(shop, admin, topUp.reference, { status: dice.pick(["approved", "declined"]) }),
    );
    await fund(dice.pick(buyers), dice.pick([-1.25, 0.3]));
    expect(succeeded(await getSummary(shop, admin)), new Date(now).toISOString()).toEqual(
      await recount(opened),
    );
  }
  const { byBucket } = succeeded(await getSummary(shop, admin));
  for (const fate of Object.keys(fates)) expect(byBucket[fate].count, fate).toBeGreaterThan(0);
  await expectBalancedBooks();
}, 60_000);

/** From the orders, top-ups and users themselves, on SQLite's calendar. */
async function recount({ sql, clock }: Opened) {
  const now = `${Math.floor(clock.now / 1000)}, 'unixepoch'`;
  const day = "date(created_at / 1000, 'unixepoch')";
  const spans = {
    total: "true",
    today: `${day} = date(${now})`,
    thisWeek: `${day} >= date(${now}, '-6 days', 'weekday 0')`,
    thisMonth: `${day} >= date(${now}, 'start of month')`,
    lastMonth: `date(${day}, 'start of month') = date(${now}, 'start of month', '-1 month')`,
  };
  const tally = "count(id) as count, coalesce(sum(price_pesewas), 0) as valuePesewas";
  const tallies = async (conditions: Record<string, string>, also = "true") => {
    const selects = Object.entries(conditions).map(async ([name, where]) => [
      name,
      (await sql(`select ${tally} from orders where ${where} and ${also}`))[0],
    ]);
    return Object.fromEntries(await Promise.all(selects));
  };
  const sum = async (what: string, from: string) =>
    (await sql(`select coalesce(sum(${what}), 0) as sum from ${from}`))[0].sum;
  return {
    placed: await tallies(spans),
    sales: await tallies(spans, "not is_refunded"),
    byBucket: await tallies({
      pending: "status = 'pending'",
      processing: "status = 'processing'",
      completed: "status = 'completed' and not is_refunded",
      rejected: "status = 'rejected'",
      refunded: "status = 'completed' and is_refunded",
    }),
    paymentsReceivedPesewas: await sum("amount_pesewas", "top_ups where status = 'approved'"),
    cardFeesPesewas: 0,
    lossesPesewas: 0,
    adjustmentsPesewas: await sum(
      "iif(kind = 'credit', 1, -1) * amount_pesewas",
      "transfers where kind in ('credit', 'debit')",
    ),
    walletFundsPesewas: await sum("balance_pesewas", "users"),
    dailySales: await sql(`
      with recursive days(day) as (
        select date(${now}, '-29 days') union all select date(day, '+1 day') from days where day < date(${now}))
      select day, ${tally} from days left join orders on ${day} = day and not is_refunded group by day order by day`),
  };
}

test("years of trade add nothing to what the summary reads", async () => {
  const { shop, admin, clock, database, sql } = await openShop();
  await sql(
    `with recursive n(i) as (select 0 union all select i + 1 from n where i < 1000)
     insert into order_totals (scope, period, subject, standing, count, price_pesewas, cost_pesewas, commission_pesewas)
     select scope.value, date((? - i * ?) / 1000, 'unixepoch'), '', 'completed', 1, 500, 400, 0
     from n, json_each('["shop", "package", "agent"]') as scope`,
    clock.now,
    dayMs,
  );
  const { calls, rowsRead } = await database.measure(() => getSummary(shop, admin));
  expect(calls).toBe(1);
  expect(rowsRead).toBeLessThan(80);
});

test("the API gives the summary in cedis, to admins alone", async () => {
  const { admin, person, buy } = await openShop();
  const buyer = await person("Agent", { cedis: 10 });
  await buy(buyer);
  const one = { count: 1, value: 4.5 };
  const { body } = await admin.api.get("/admin/summary");
  expect(body).toMatchObject({
    paymentsReceived: 0,
    adjustments: 10,
    walletFunds: 5.5,
    orders: { total: one, pending: one, today: one, lastMonth: { count: 0, value: 0 } },
    sales: { thisWeek: one },
  });
  expect(body.dailySales.at(-1)).toEqual({ day: "2026-03-04", ...one });
  expect((await buyer.api.get("/admin/summary")).status).toBe(403);
});
