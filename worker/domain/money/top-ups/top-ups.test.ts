import { expect, test } from "vitest";
import { localWallets } from "#domain/money/wallet";
import { openShop } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { reserveTopUpCode } from "./codes";
import { decideTopUp } from "./decide-top-up";
import { requestTopUp } from "./request-top-up";

test("ten simultaneous approvals credit once", async () => {
  const { shop, admin, person, balanceOf, expectBalancedBooks } = await openShop({ objects: true });
  const user = await person();
  const { reference } = succeeded(await requestTopUp(shop, user, { amount: "70.50" }));

  const results = await atOnce(10, () => decideTopUp(shop, admin, reference, { status: "approved" }));

  expect(tally(results)).toEqual({ ok: 1, already_decided: 9 });
  expect(await balanceOf(user)).toBe(7050);
  await expectBalancedBooks();
});

test.each([
  ["approved", "declined"],
  ["declined", "approved"],
])("%s racing %s in two instances of the wallet has one outcome", async (...statuses) => {
  const { shop, admin, person, balanceOf, expectBalancedBooks } = await openShop();
  const user = await person();
  const { reference } = succeeded(await requestTopUp(shop, user, { amount: 50 }));

  const results = await atOnce(2, (n) =>
    decideTopUp({ ...shop, wallets: localWallets(() => shop) }, admin, reference, { status: statuses[n] }),
  );

  expect(tally(results)).toEqual({ ok: 1, already_decided: 1 });
  expect(await balanceOf(user)).toBe(results[statuses.indexOf("approved")].ok ? 5000 : 0);
  await expectBalancedBooks();
});

test("a code stays with its user until it is submitted, and is submitted once", async () => {
  const { shop, person, sql } = await openShop();
  const [user, other] = [await person(), await person()];
  const [code, ...repeats] = await atOnce(3, () => reserveTopUpCode(shop, user));
  expect(repeats).toEqual([code, code]);

  expect(await requestTopUp(shop, other, { amount: 50, code })).toMatchObject({ code: "invalid_input" });
  expect(tally(await atOnce(5, () => requestTopUp(shop, user, { amount: 50, code })))).toEqual({ ok: 5 });

  expect(await sql("select reference from top_ups")).toEqual([{ reference: code }]);
  expect(await requestTopUp(shop, user, { amount: 60, code })).toMatchObject({ code: "key_reused" });
  expect(await reserveTopUpCode(shop, user)).not.toBe(code);
});

test("a top-up is seen only by its user and admins, and decided only by admins", async () => {
  const { admin, person, balanceOf } = await openShop();
  const [user, stranger] = [await person(), await person()];
  const { body } = await user.api.post("/recharge", { amount: 50, status: "approved", user: stranger.id });
  expect(body).toMatchObject({ status: "pending", user: { _id: user.id } });

  expect((await stranger.api.get("/recharge")).body).toEqual([]);
  expect((await admin.api.get("/recharge")).body).toEqual([body]);
  expect((await user.api.put(`/recharge/${body._id}/approve`)).status).toBe(403);
  expect(await balanceOf(user)).toBe(0);
  expect((await admin.api.put(`/recharge/${body._id}/approve`)).body).toMatchObject({
    balance: 50,
    user: { phone: user.phone },
  });
});

test("a bad amount gets a clear refusal and leaves no request", async () => {
  const { person, sql } = await openShop();
  const { api } = await person();
  const atLeast = "Please enter an amount of at least 50.00";
  const cases = [
    [-50, atLeast],
    [0, atLeast],
    [49.99, atLeast],
    [50.005, "two decimals"],
    [100_000.01, "at most"],
    [1e300, "at most"],
    ["fifty", "expected number"],
  ];

  for (const [amount, message] of cases) {
    expect(await api.post("/recharge", { amount })).toMatchObject({
      status: 400,
      body: { field: "amount", message: expect.stringContaining(message) },
    });
  }
  expect(await sql("select id from top_ups")).toEqual([]);
});

test.each([
  { name: "of one id make one request", ids: ["80000000001", "80000000001"], waiting: 0 },
  { name: "of two ids do not both complete one request", ids: ["80000000001", "80000000002"], waiting: 1 },
])("claims $name when they commit together", async ({ ids, waiting }) => {
  const { shop, person, sql } = await openShop();
  const user = await person();
  await atOnce(waiting, () => requestTopUp(shop, user, { amount: 50 }));

  // The first command runs alone, and those that queue behind it form a group.
  await Promise.all([
    requestTopUp(shop, user, { amount: 99 }),
    ...ids.map((transactionId) => requestTopUp(shop, user, { amount: 50, transactionId })),
  ]);

  const stored = await sql("select payment_key from top_ups where amount_pesewas = 5000 order by 1");
  expect(stored.map(({ payment_key }) => payment_key)).toEqual([...new Set(ids)]);
});
