import { expect, test } from "vitest";
import { requestTopUp } from "#domain/money/top-ups";
import { openShopWithServices } from "#tests/open-services";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { checkOutOrder, checkOutTopUp } from "./start-checkout";
import { listTopUpHistory } from "./top-up-history";

test("a user's history pages through requests and instant top-ups, and the API still lists requests", async () => {
  const { shop, clock, person, sandbox } = await openShopWithServices();
  const [user, other] = [await person(), await person()];
  for (const amount of [51, 52, 53, 54]) {
    clock.now += 1000;
    const start = amount % 2 ? requestTopUp : checkOutTopUp;
    const { reference } = succeeded(await start(shop, user, { amount }));
    if (start === checkOutTopUp) await sandbox.paystack.pay(reference, amount === 54 ? { amount: 100 } : {});
  }
  // Nobody has paid this one, so it is no top-up yet.
  succeeded(await checkOutTopUp(shop, user, { amount: 55 }));
  succeeded(await checkOutOrder(shop, user, { line: oneGb }));
  succeeded(await checkOutTopUp(shop, other, { amount: 50 }));
  const list = async (query) => succeeded(await listTopUpHistory(shop, user, { size: 3, ...query }));

  const first = await list({});
  expect(first.rows).toMatchObject([
    { amountPesewas: 5400, status: "pending", isInstant: true },
    { amountPesewas: 5300, status: "pending", isInstant: false },
    { amountPesewas: 5200, status: "approved", isInstant: true, askedPesewas: null },
  ]);
  const second = await list({ cursor: first.next });
  expect(second).toMatchObject({ rows: [{ amountPesewas: 5100 }], next: null });
  expect((await list({ cursor: second.previous })).rows).toEqual(first.rows);
  expect((await list({ search: "instant approved" })).rows).toEqual([first.rows[2]]);
  expect((await user.api.get("/recharge")).body).toMatchObject([{ amount: 53 }, { amount: 51 }]);
});

test("a page of a long history reads no more than a page", async () => {
  const { shop, person, sql, database } = await openShopWithServices();
  const user = await person();
  await sql(
    `with recursive series(n) as (select 1 union all select n + 1 from series where n < 500)
    insert into top_ups (reference, user_id, amount_pesewas, status, created_at)
    select 'T' || n, ?, 5000, 'declined', n from series`,
    user.id,
  );
  const { rowsRead } = await database.measure(() => listTopUpHistory(shop, user, { size: 10 }));
  expect(rowsRead).toBeLessThan(60);
});
