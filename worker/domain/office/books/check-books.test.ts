import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";
import { advanceCheck, checkState } from "./nightly-check";

test.each([
  [
    "update users set balance_pesewas = balance_pesewas + 1 where level = 'Customer'",
    "The balance of customer2 is GH₵\u00a045.01, but should be GH₵\u00a045.00.",
  ],
  [
    "update transfers set balance_after_pesewas = 1 where kind = 'purchase'",
    "balance recorded after transfer",
  ],
  ["update orders set price_pesewas = 400", "The charge for list"],
  ["update orders set status = 'rejected'", "The refund for order"],
  ["update top_ups set amount_pesewas = 6000", "The credit for top-up"],
  ["delete from top_up_outcomes", "decisions that made top-up"],
  ["delete from order_events", "last event of order"],
  ["update order_totals set count = 2 where scope = 'package'", "report's count of orders"],
  ["delete from transfer_totals where period = 'ever'", "report's amount of transfers"],
])("the books check notices, whole and in slices: %s", async (damage, problem) => {
  const { shop, admin, person, buy, sql } = await openShop();
  const user = await person();
  const { body: topUp } = await user.api.post("/recharge", { amount: 50 });
  await admin.api.put(`/recharge/${topUp._id}/approve`);
  await buy(user);
  expect((await admin.api.get("/admin/books")).body).toEqual({ balanced: true, problems: [] });

  await sql(damage);

  expect((await admin.api.get("/admin/books")).body).toEqual({
    balanced: false,
    problems: expect.arrayContaining([expect.stringContaining(problem)]),
  });
  while (!(await advanceCheck(shop, 1)));
  expect((await checkState.load(shop.db)).last?.problems).toContainEqual(expect.stringContaining(problem));
});
