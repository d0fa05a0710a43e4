import { expect, test } from "vitest";
import { commit, type Shop } from "#domain/kernel";
import { closeIncidentWrites, incidentWrites } from "#domain/kernel/incidents";
import {
  earningsSettings,
  getEarningsOverview,
  moveToWallet,
  releaseDue,
  sweepCommissions,
} from "#domain/money/earnings";
import { localWallets } from "#domain/money/wallet";
import {
  moveOrder,
  orderNamed,
  ordersWhere,
  refundOrder,
  type Step,
  stepWrites,
} from "#domain/selling/orders";
import { openEarnings, sellInStore } from "#tests/open-earnings";
import { atOnce, succeeded } from "#tests/results";
import { hourMs } from "#values/dates";
import { changedCommissionWrites } from "./follow-sales";

type Opened = Awaited<ReturnType<typeof openEarnings>>;

const ledger = async ({ sql }: Opened) =>
  (await sql("select kind from transfers where kind like 'commission%' order by id")).map(({ kind }) => kind);

async function takeStep({ shop }: Opened, reference: string, step: Omit<Step, "order">): Promise<void> {
  const [order] = await ordersWhere(shop.db, orderNamed(reference));
  await commit(shop.db, stepWrites(shop, null, [{ order, ...step }]));
}

test("a commission is pending until 24 hours after delivery, and then available before any sweep", async () => {
  const t = await openEarnings();
  const order = await t.sell(1.5);
  await t.passHours(100);
  await t.expectEarnings({ pending: 1.5 });

  await t.deliver(order);
  t.clock.now += 24 * hourMs - 1;
  await t.expectEarnings({ pending: 1.5 });
  t.clock.now += 1;
  await t.expectEarnings({ available: 1.5 });
  expect(await ledger(t)).toEqual([]);

  await t.passHours(0);
  await t.expectEarnings({ available: 1.5 });
  expect(await ledger(t)).toEqual(["commission"]);
});

test("a hold follows the setting as it is now, and a hold of zero ends on delivery", async () => {
  const t = await openEarnings();
  const [first, second] = [await t.sell(1), await t.sell(2)];
  await t.deliver(first);
  await commit(t.shop.db, [earningsSettings.change(t.shop.db, { holdHours: 0 })]);
  await t.expectEarnings({ pending: 2, available: 1 });

  await t.deliver(second);
  succeeded(await t.move(3));
  await t.expectEarnings({});
});

test("a margin of zero earns nothing, and an order with no commission costs no statement", async () => {
  const t = await openEarnings();
  const [order] = await ordersWhere(t.shop.db, orderNamed(await t.sell(0)));
  const steps: Step[] = [{ order, kind: "rejected", change: { status: "rejected", isRefunded: true } }];

  expect(changedCommissionWrites(t.shop, { actorId: null, steps })).toEqual([]);
  expect(await t.sql("select * from commissions")).toEqual([]);
  await t.expectEarnings({});
});

test("a sale is credited once, however many releases race and whichever reply is lost", async () => {
  const t = await openEarnings();
  await t.deliver(await t.sell(2));
  t.clock.now += 24 * hourMs;
  t.database.failNext("after", /'released'/);

  await atOnce(5, () => releaseDue({ ...t.shop, wallets: localWallets(() => t.shop) }, t.agent.id));
  await t.passHours(1);

  expect(await ledger(t)).toEqual(["commission"]);
  await t.expectEarnings({ available: 2 });
});

test("a refund before delivery, or during the hold, takes the commission back without the ledger", async () => {
  const t = await openEarnings();
  const [undelivered, held] = [await t.sell(1), await t.sell(2), await t.sell(4)];
  await t.deliver(held);

  succeeded(await moveOrder(t.shop, t.admin, undelivered, { status: "rejected" }));
  await t.expectEarnings({ pending: 6 });
  await t.refund(held);
  await t.passHours(48);

  await t.expectEarnings({ pending: 4 });
  expect(await ledger(t)).toEqual([]);
});

test("a refund after release counts against the agent before its job has run", async () => {
  const t = await openEarnings();
  await t.refund(await t.earn(5));

  await t.expectEarnings({});
  expect(await t.move(0.01)).toMatchObject({ code: "insufficient_balance" });
  expect(await ledger(t)).toEqual(["commission"]);

  t.database.failNext("after", /update "commissions"/);
  await t.runJobs();
  await t.expectEarnings({});
  expect(await ledger(t)).toEqual(["commission", "commission_reversal"]);
});

test("a refund after the money has gone is a debt, which later earnings repay first", async () => {
  const t = await openEarnings();
  const order = await t.earn(5);
  succeeded(await t.move(4));

  await t.refund(order);
  await t.runJobs();
  await t.expectEarnings({ debt: 4 });
  expect(await t.move(1)).toMatchObject({ message: expect.stringContaining("4.00 that you owe") });

  await t.earn(3);
  await t.expectEarnings({ debt: 1 });
  await t.deliver(await t.sell(3));
  await t.expectEarnings({ pending: 3, debt: 1 });
  t.clock.now += 24 * hourMs;
  await t.expectEarnings({ available: 2 });
  expect(await t.balanceOf(t.agent)).toBe(400);
});

test("a booked reversal takes the commission back, and a later refund does not take it again", async () => {
  const t = await openEarnings();
  const order = await t.earn(5);
  await t.earn(7);

  await takeStep(t, order, { kind: "payment_reversed", change: { commissionPesewas: 0 } });
  await t.expectEarnings({ available: 7 });
  await t.refund(order);
  await t.runJobs();

  await t.expectEarnings({ available: 7 });
  expect(await ledger(t)).toEqual(["commission", "commission", "commission_reversal"]);
});

/** The shop, with `rival` run just before the first transaction that matches commits. */
function overtaken(shop: Shop, matching: RegExp, rival: () => Promise<unknown>): Shop {
  const { $client } = shop.db;
  let hasRun = false;
  async function batch(statements) {
    if (!hasRun && statements.some(({ text }) => matching.test(text))) {
      hasRun = true;
      await rival();
    }
    return $client.batch(statements);
  }
  const db = Object.assign(Object.create(shop.db), { $client: { ...$client, batch } });
  const slow: Shop = { ...shop, db, wallets: localWallets(() => slow) };
  return slow;
}

test("a release that a refund overtakes pays only the other sales", async () => {
  const t = await openEarnings();
  const [refunded, kept] = [await t.sell(1), await t.sell(2)];
  await t.sell(4);
  for (const order of [refunded, kept]) await t.deliver(order);
  t.clock.now += 24 * hourMs;

  await releaseDue(
    overtaken(t.shop, /insert into "transfers"/, () => t.refund(refunded)),
    t.agent.id,
  );

  expect(await t.sql("select cause from transfers where kind = 'commission'")).toEqual([{ cause: kept }]);
  await t.expectEarnings({ pending: 4, available: 2 });
});

test("a refund that a release overtakes takes the commission out of the ledger again", async () => {
  const t = await openEarnings();
  const order = await t.sell(1);
  await t.deliver(order);
  t.clock.now += 24 * hourMs;
  const slow = overtaken(t.shop, /insert into "transfers"/, async () => succeeded(await t.move(1)));

  succeeded(await refundOrder(slow, t.admin, order, { reason: "It never came" }));
  await t.runJobs();

  expect(await ledger(t)).toEqual(["commission", "commission_reversal"]);
  await t.expectEarnings({ debt: 1 });
});

test("a move that a refund overtakes is refused", async () => {
  const t = await openEarnings();
  const order = await t.earn(5);
  const slow = overtaken(t.shop, /insert into "transfers"/, () => t.refund(order));

  expect(await moveToWallet(slow, t.agent, { amount: 5 })).toMatchObject({ code: "insufficient_balance" });
  await t.expectEarnings({});
});

test("a redelivery stops the hold, which starts again when it ends", async () => {
  const t = await openEarnings();
  const order = await t.sell(1);
  await t.deliver(order);

  await takeStep(t, order, { kind: "handed_over", change: { isRedelivering: true } });
  await t.passHours(48);
  await takeStep(t, order, { kind: "handed_over", change: { isRedelivering: false } });
  await t.passHours(23);
  await t.expectEarnings({ pending: 1 });

  await t.passHours(1);
  await t.expectEarnings({ available: 1 });
});

test.each(["failed_after_delivery", "payment_disputed", "payment_refunded"] as const)(
  "a commission stays in its hold for as long as its sale has an incident: %s",
  async (kind) => {
    const t = await openEarnings();
    const order = await t.sell(1);
    await t.deliver(order);
    const [payment] = await t.sql("select reference from payments");
    const subject = kind === "failed_after_delivery" ? order : String(payment.reference);
    await commit(t.shop.db, incidentWrites(t.shop, [{ kind, subject, detail: "" }]));

    await t.passHours(48);
    await t.expectEarnings({ pending: 1 });
    expect((await t.agent.api.get("/earnings/history")).body).toMatchObject([{ status: "under_review" }]);

    await commit(t.shop.db, closeIncidentWrites(t.shop, [kind], [subject]));
    await t.expectEarnings({ available: 1 });
  },
);

test("a busy store's earnings count every sale, and cost no more to read or sweep", async () => {
  const t = await openEarnings();
  await sellInStore(t, t.agent, 0.5, 1100);
  const placed = await ordersWhere(t.shop.db, undefined);
  const steps = placed.flatMap((order) =>
    (["processing", "completed"] as const).map(
      (status): Step => ({ order, kind: status, change: { status } }),
    ),
  );
  await commit(t.shop.db, stepWrites(t.shop, null, steps));
  const rowsRead = async () => [
    (await t.database.measure(() => sweepCommissions(t.shop))).rowsRead,
    (await t.database.measure(() => getEarningsOverview(t.shop, t.agent, { size: 10 }))).rowsRead,
  ];
  const whileHeld = await rowsRead();
  const oneMore = await t.database.measure(async () => t.refund(await t.earn(1)));

  await t.passHours(24);

  expect(await ledger(t)).toHaveLength(1102);
  await t.expectEarnings({ available: 550 });
  expect(Math.max(...whileHeld, ...(await rowsRead()))).toBeLessThan(80);
  expect(oneMore.rowsRead).toBeLessThan(1000);
});

test("the agent's open pages hear once of a burst of sales", async () => {
  const t = await openEarnings();
  await t.deliver(await t.sell(1));
  await t.sell(2);

  await t.passHours(1);

  expect(t.news.filter(({ kind }) => kind === "earnings")).toEqual([
    { kind: "earnings", records: [t.agent.id] },
  ]);
});
