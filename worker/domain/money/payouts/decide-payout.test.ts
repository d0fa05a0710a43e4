import { expect, test } from "vitest";
import { commit } from "#domain/kernel";
import { restoreStop } from "#domain/money/wallet";
import { recountBooks } from "#domain/office/books";
import { setLevel } from "#domain/people/accounts";
import { openTransfers, withPayouts } from "#tests/open-payouts";
import { openShop } from "#tests/open-shop";
import { succeeded, tally } from "#tests/results";
import { approvePayout, cancelPayout, declinePayout } from "./decide-payout";

test.each([
  [false, false],
  [false, true],
  [true, false],
  [true, true],
])("two admins approve one payout and it is paid once (by hand: %s, %s)", async (first, second) => {
  const { shop, admin, otherAdmin, asked, payoutOf, paystack, runJobs, sql, expectBalancedBooks } =
    await openTransfers();
  paystack.business.paysAtOnce = true;
  const reference = await asked();
  const results = await Promise.all([
    approvePayout(shop, admin, reference, { byHand: first }),
    approvePayout(shop, otherAdmin, reference, { byHand: second }),
  ]);
  expect(tally(results)).toEqual({ ok: 1, already_decided: 1 });
  await runJobs();
  const { status, isByHand } = await payoutOf(reference);
  expect([status, paystack.transfers.size]).toEqual(["paid", isByHand ? 0 : 1]);
  expect(await sql("select id from transfers where kind in ('payout', 'payout_by_hand')")).toHaveLength(1);
  expect(await sql("select id from audit_log where deed like ?", `%${reference}%`)).toHaveLength(1);
  await expectBalancedBooks();
});

test.each([0, 1, 2])(
  "of an approval, a decline and a cancellation at once, one stands (%i first)",
  async (first) => {
    const {
      shop,
      admin,
      otherAdmin,
      agent,
      asked,
      payoutOf,
      available,
      paystack,
      runJobs,
      expectBalancedBooks,
    } = await openTransfers();
    const reference = await asked();
    const acts = [
      () => approvePayout(shop, admin, reference),
      () => declinePayout(shop, otherAdmin, reference),
      () => cancelPayout(shop, agent, reference),
    ];
    const results = await Promise.all([...acts.slice(first), ...acts.slice(0, first)].map((act) => act()));
    expect(tally(results)).toEqual({ ok: 1, already_decided: 2 });
    await runJobs();
    const isSent = (await payoutOf(reference)).status === "sending";
    expect([await available(), paystack.transfers.size]).toEqual(isSent ? [7000, 1] : [10_000, 0]);
    await expectBalancedBooks();
  },
);

test("a payout that is paid, or may have been sent, cannot be declined, cancelled or paid again", async () => {
  const { shop, admin, agent, asked, sent, available } = await openTransfers();
  const paid = await asked();
  succeeded(await approvePayout(shop, admin, paid, { byHand: true }));
  for (const reference of [paid, await sent()]) {
    const results = [
      await declinePayout(shop, admin, reference),
      await cancelPayout(shop, agent, reference),
      await approvePayout(shop, admin, reference, { byHand: true }),
      await approvePayout(shop, admin, reference),
    ];
    expect(tally(results)).toEqual({ already_decided: 4 });
  }
  expect(await available()).toBe(4000);
});

test("an approval whose read of the earnings fails approves nothing", async () => {
  const { shop, admin, database, asked, payoutOf } = await openTransfers();
  const reference = await asked();
  database.failNext("before", /earnings_accounts/, { message: "D1 DB is overloaded" });
  await expect(approvePayout(shop, admin, reference)).rejects.toThrow("overloaded");
  expect((await payoutOf(reference)).status).toBe("pending");
});

test("a decision whose reply from the database is lost is made once, and reported as made", async () => {
  const { shop, admin, database, asked, available, expectBalancedBooks } = await openTransfers();
  const reference = await asked();
  database.failNext("after", /insert into "payout_events"/);
  expect(succeeded(await declinePayout(shop, admin, reference, { reason: " Wrong  number " }))).toMatchObject(
    {
      status: "declined",
      reason: "Wrong number",
    },
  );
  expect(await available()).toBe(10_000);
  await expectBalancedBooks();
});

test("only a full admin approves, never their own, and only its agent cancels", async () => {
  const { shop, admin, agent, person, asked, reload } = await openTransfers();
  const reference = await asked();
  const [staff, stranger] = [await person("Admin", { isOrdersOnly: true }), await person("Agent")];
  for (const user of [agent, staff]) {
    expect(await approvePayout(shop, user, reference)).toMatchObject({ code: "forbidden" });
    expect(await declinePayout(shop, user, reference)).toMatchObject({ code: "forbidden" });
  }
  expect(await cancelPayout(shop, stranger, reference)).toMatchObject({ code: "not_found" });
  succeeded(await setLevel(shop, admin, agent.id, "Admin"));
  expect(await approvePayout(shop, await reload(agent), reference, { byHand: true })).toMatchObject({
    code: "forbidden",
    message: expect.stringContaining("your own"),
  });
});

test("with no Paystack key a payout is paid by hand, and no job is left", async () => {
  const { shop, admin, asked, sql, expectBalancedBooks } = await withPayouts(
    await openShop({ ports: { services: [] } }),
  );
  const reference = await asked();
  expect(await approvePayout(shop, admin, reference)).toMatchObject({ code: "no_transfers" });
  expect(succeeded(await approvePayout(shop, admin, reference, { byHand: true })).status).toBe("paid");
  expect(await sql("select kind from jobs where lane = 'paystack'")).toEqual([]);
  await expectBalancedBooks();
});

test("after a restore a pending payout is not returned, since it may have been paid", async () => {
  const { shop, admin, agent, asked } = await openTransfers();
  const reference = await asked();
  await commit(shop.db, [restoreStop.change(shop.db, { isStopped: true })]);
  const results = [await declinePayout(shop, admin, reference), await cancelPayout(shop, agent, reference)];
  expect(tally(results)).toEqual({ stopped_after_restore: 2 });
});

test.each([
  ["update payouts set amount_pesewas = 3001", "The debit for payout"],
  ["update payouts set is_by_hand = 1 where status = 'paid'", "The payment by hand for payout"],
  ["update payouts set status = 'paid' where status = 'pending'", "The transfer for payout"],
  ["update payouts set status = 'failed' where status = 'paid'", "The reversal for payout"],
  ["update payouts set status = 'declined' where status = 'pending'", "The return for payout"],
  ["update payouts set status = 'sending' where status = 'paid'", "The money held for the open payouts"],
  ["update payouts set last_event_number = 9", "The number of the last event of payout"],
])("the books check reports: %s", async (damage, problem) => {
  const { shop, asked, sent, end, sql } = await openTransfers();
  await asked();
  await sent();
  await end("success");
  await sql(damage);
  expect(JSON.stringify((await recountBooks(shop)).problems)).toContain(problem);
});

test("an approval's note is kept in the history, and is not shown to the agent", async () => {
  const { admin, agent, asked, sql } = await withPayouts(await openShop());
  await admin.api.put(`/admin/payouts/${await asked()}/approve`, { byHand: true, reason: "MoMo 4711" });
  expect(await sql("select detail from payout_events where status = 'paid'")).toEqual([
    { detail: "Paid by hand. MoMo 4711" },
  ]);
  expect((await agent.api.get("/earnings/payouts")).body).toMatchObject([{ status: "paid", reason: null }]);
});
