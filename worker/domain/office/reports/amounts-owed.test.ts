import { expect, test } from "vitest";
import { commit } from "#domain/kernel";
import { earningsWrites } from "#domain/money/earnings";
import { ledgerWrites, type Transfer } from "#domain/money/wallet";
import { moveOrder } from "#domain/selling/orders";
import { openEarnings } from "#tests/open-earnings";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";
import { getSummary } from "./summary";

const owed = (opening: number, movements: Record<string, number>, closing: number) => ({
  opening,
  movements: Object.entries(movements).map(([kind, amount]) => ({ kind, amount })),
  closing,
});

test("the books keep users, guests and agents apart, on any day", async () => {
  const t = await openEarnings();
  const on = async (day: string) => (await t.admin.api.get(`/admin/books/owed?from=${day}&to=${day}`)).body;
  await t.fund(t.agent, 20);
  await t.buy(t.agent);
  const [withdrawn, rejected] = [await t.earn(10), await t.sell(1)];
  succeeded(await t.move(8));

  t.clock.now += dayMs;
  succeeded(await moveOrder(t.shop, t.admin, rejected, { status: "rejected" }));
  await t.refund(withdrawn);
  expect((await on("2026-03-05")).agentsAvailable).toEqual(
    owed(2, { debt_incurred: 8, reversal_waiting: -10 }, 0),
  );
  await t.runJobs();
  await t.earn(3);

  expect(await on("2026-03-04")).toMatchObject({
    users: owed(0, { purchase: -4.5, credit: 20, earnings_move: 8 }, 23.5),
    guests: owed(0, { purchase: -20, card_payment: 20 }, 0),
    agentsAvailable: owed(0, { commission: 10, earnings_move: -8 }, 2),
    agentsPending: owed(0, { earned: 11, released: -10 }, 1),
    agentsDebt: owed(0, {}, 0),
  });
  expect(await on("2026-03-05")).toMatchObject({
    users: owed(23.5, {}, 23.5),
    guests: owed(0, { purchase: -7.5, refund: 20, card_payment: 7.5 }, 20),
    agentsAvailable: owed(
      2,
      { commission: 3, commission_reversal: -10, debt_incurred: 8, debt_repaid: -3 },
      0,
    ),
    agentsPending: owed(1, { earned: 3, released: -3, cancelled: -1 }, 0),
    agentsDebt: owed(0, { debt_incurred: 8, debt_repaid: -3 }, 5),
  });
  expect(succeeded(await getSummary(t.shop, t.admin))).toMatchObject({ walletFundsPesewas: 2350 });
  await t.expectEarnings({ debt: 5 });
});

test("a payout waits in the books until it is paid, and is not a payment sent back", async () => {
  const t = await openEarnings();
  await t.earn(30);
  const transfers: Transfer[] = [
    { kind: "payout_request", cause: "PAID", amountPesewas: 2000, memo: "" },
    { kind: "payout_request", cause: "WAITING", amountPesewas: 500, memo: "" },
    { kind: "payout_by_hand", cause: "PAID", amountPesewas: 2000, memo: "" },
  ];
  const postings = transfers.map((transfer) => ({ ...transfer, actorId: null }));
  await commit(t.shop.db, [
    ...ledgerWrites(t.shop, t.agent.id, postings),
    ...earningsWrites(t.shop, t.agent.id, transfers),
  ]);

  expect((await t.admin.api.get("/admin/books/owed")).body).toMatchObject({
    agentsAvailable: { closing: 5 },
    payoutsWaiting: owed(0, { payout_request: 25, payout_by_hand: -20 }, 5),
  });
  expect(succeeded(await getSummary(t.shop, t.admin))).toMatchObject({ paymentsReceivedPesewas: 3450 });
});
