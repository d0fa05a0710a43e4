import fc from "fast-check";
import { expect, test } from "vitest";
import { commit } from "#domain/kernel";
import { adjustWallet, localWallets, restoreStop, type Transfer } from "#domain/money/wallet";
import { setLevel, setStatus } from "#domain/people/accounts";
import { moveOrder, placeOrders } from "#domain/selling/orders";
import { giveEarnings, openEarnings } from "#tests/open-earnings";
import { oneGb } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { sumOf } from "#values/money";
import { earningsWrites, freezeEarningsWrites } from "./balances";
import { getEarnings } from "./earnings";
import { moveToWallet } from "./move-to-wallet";

test("a move sent twice moves once, and shows on the statement and in the history", async () => {
  const t = await openEarnings();
  await t.earn(30);
  const move = (amount: number) =>
    t.agent.api.post("/earnings/to-wallet", { amount }, { "Idempotency-Key": "tap" });

  const answers = await atOnce(2, () => move(10.5));

  expect(answers.map(({ body }) => body)).toEqual(Array(2).fill({ pending: 0, available: 19.5, debt: 0 }));
  expect((await move(11)).body).toMatchObject({ code: "key_reused" });
  expect((await t.agent.api.get("/user/statement")).body).toMatchObject([
    { title: "Moved from earnings", amount: 10.5, balanceAfter: 10.5 },
  ]);
  expect((await t.agent.api.get("/earnings/history")).body).toMatchObject([
    { title: "Moved to wallet", amount: -10.5, status: null },
    { title: "Store sale", detail: "MTN 1GB for 0240000099", amount: 30, status: "available" },
  ]);
  expect(t.news.at(-1)).toMatchObject({ kind: "users", records: [{ balancePesewas: 1050 }] });
  await t.expectEarnings({ available: 19.5 });
});

test("a bad amount, or more than is available, moves nothing", async () => {
  const t = await openEarnings();
  await t.earn(5);
  await t.sell(100);
  await t.fund(t.agent, 100);

  const statuses = [5.01, 0, -1, 0.001, 1e9, "all", undefined].map(
    async (amount) => (await t.agent.api.post("/earnings/to-wallet", { amount })).status,
  );

  expect(await Promise.all(statuses)).toEqual([402, 400, 400, 400, 400, 400, 400]);
  await t.expectEarnings({ pending: 100, available: 5 });
});

test.each([
  ["one queue", false, 1],
  ["ten instances of the wallet", false, 10],
  ["the real wallet object", true, 1],
])("of ten simultaneous moves from enough for three, three succeed: %s", async (_name, objects, count) => {
  const t = await openEarnings({ objects });
  await t.earn(35);
  const instance = () => (count === 1 ? t.shop : { ...t.shop, wallets: localWallets(() => t.shop) });

  const results = await atOnce(10, () => moveToWallet(instance(), t.agent, { amount: 10 }));

  expect(tally(results)).toEqual({ ok: 3, insufficient_balance: 7 });
  expect(await t.balanceOf(t.agent)).toBe(3000);
  await t.expectEarnings({ available: 5 });
});

test("nothing moves with an API key, while frozen, after a restore or once banned", async () => {
  const t = await openEarnings();
  const { shop, agent, admin } = t;
  await t.earn(5);
  expect(await moveToWallet(shop, { ...agent, viaKey: true }, { amount: 1 })).toMatchObject({
    code: "forbidden",
  });

  await commit(shop.db, freezeEarningsWrites(agent.id, true));
  expect(await t.move(1)).toMatchObject({ code: "earnings_frozen" });
  await t.earn(2);
  await commit(shop.db, freezeEarningsWrites(agent.id, false));

  await commit(shop.db, [restoreStop.change(shop.db, { isStopped: true })]);
  expect(await t.move(1)).toMatchObject({ code: "stopped_after_restore" });
  await commit(shop.db, [restoreStop.change(shop.db, { isStopped: false })]);
  await t.expectEarnings({ available: 7 });

  succeeded(await setStatus(shop, admin, agent.id, "Banned"));
  expect(await t.move(1)).toMatchObject({ code: "banned" });
});

test("a withdrawal that was decided on stale facts fails its transaction", async () => {
  const t = await openEarnings();
  const { shop, agent } = t;
  function withdraw(amountPesewas: number) {
    const transfer: Transfer = { kind: "payout_request", cause: "PAYOUT", amountPesewas, memo: "" };
    return commit(shop.db, earningsWrites(shop, agent.id, [transfer]));
  }

  await expect(withdraw(1)).rejects.toThrow("constraint failed");
  await t.earn(5);
  await expect(withdraw(501)).rejects.toThrow("constraint failed");
  await commit(shop.db, freezeEarningsWrites(agent.id, true));
  await expect(withdraw(1)).rejects.toThrow("constraint failed");

  await t.expectEarnings({ available: 5 });
});

test("an agent who is demoted still sees and takes what she earned", async () => {
  const t = await openEarnings();
  await t.deliver(await t.sell(5));
  succeeded(await setLevel(t.shop, t.admin, t.agent.id, "Customer"));
  await t.passHours(24);

  expect((await t.agent.api.post("/earnings/to-wallet", { amount: 2 })).status).toBe(200);
  await t.expectEarnings({ available: 3 });
});

test("the history pages without a gap, and only an admin reads another's", async () => {
  const t = await openEarnings();
  const [refunded, held, undelivered] = [await t.earn(1), await t.sell(2), await t.sell(3)];
  await t.deliver(held);
  await t.refund(refunded);
  const path = `/earnings/history?limit=3&userId=${t.agent.id}`;

  const first = await t.admin.api.get(path);
  const cursor = /cursor=([\w-]+)/.exec(first.headers.get("Link"))[1];

  expect([...first.body, ...(await t.agent.api.get(`${path}&cursor=${cursor}`)).body]).toMatchObject([
    { reference: refunded, kind: "commission_reversal", detail: "MTN 1GB for 0240000099", amount: -1 },
    { reference: undelivered, status: "awaiting_delivery" },
    { reference: held, status: "on_hold", availableAt: "2026-03-05T10:00:00.000Z" },
    { reference: refunded, status: "taken_back" },
  ]);
  for (const other of [await t.person("Agent"), await t.person("Admin", { isOrdersOnly: true })]) {
    expect((await other.api.get(path)).status).toBe(403);
  }
});

test("no sequence of top-ups, purchases, refunds and moves makes more withdrawable than was earned", async () => {
  const t = await openEarnings();
  const { shop, admin } = t;
  const actions = ["topUp", "credit", "buy", "refundOwn", "earn", "refundSale", "move"] as const;
  const step = fc.tuple(fc.constantFrom(...actions), fc.integer({ min: 1, max: 6000 }));

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 14 }), async (steps) => {
      const agent = await t.person("Agent");
      const [bought, sold]: [string[], { order: string; pesewas: number }[]] = [[], []];
      let movedPesewas = 0;
      for (const [action, pesewas] of steps) {
        const amount = pesewas / 100;
        if (action === "topUp") {
          const { body } = await agent.api.post("/recharge", { amount: 50 + Math.round(amount) });
          await admin.api.put(`/recharge/${body._id}/approve`);
        } else if (action === "credit") {
          succeeded(await adjustWallet(shop, admin, { userId: agent.id, amount }));
        } else if (action === "buy") {
          const placed = await placeOrders(shop, agent, { lines: [oneGb] });
          if (placed.ok) bought.push(placed.value.orders[0].reference);
        } else if (action === "refundOwn" && bought.length > 0) {
          succeeded(await moveOrder(shop, admin, bought.pop(), { status: "rejected" }));
        } else if (action === "earn") {
          sold.push({ order: await giveEarnings(t, agent, amount), pesewas });
        } else if (action === "refundSale" && sold.length > 0) {
          await t.refund(sold.shift().order);
        } else if (action === "move" && (await moveToWallet(shop, agent, { amount })).ok) {
          movedPesewas += pesewas;
          expect(movedPesewas).toBeLessThanOrEqual(sumOf(sold, (sale) => sale.pesewas));
        }
        const { availablePesewas, debtPesewas } = await getEarnings(shop, agent);
        expect(availablePesewas - debtPesewas).toBe(sumOf(sold, (sale) => sale.pesewas) - movedPesewas);
      }
    }),
    { numRuns: 8 },
  );
  await t.expectBalancedBooks();
});
