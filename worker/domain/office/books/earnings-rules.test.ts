import { expect, test } from "vitest";
import { openEarnings } from "#tests/open-earnings";
import { succeeded } from "#tests/results";
import { findProblems } from "./check-books";
import { earningsRules } from "./earnings-rules";
import { guestTotalRules } from "./report-rules";
import { slice } from "./slices";

test.each([
  ["update earnings_accounts set available_pesewas = 301", "available, less their debt, is GH₵\u00a03.01"],
  ["update earnings_accounts set pending_pesewas = 0", "has pending is GH₵\u00a00.00"],
  ["delete from commissions where state = 'undelivered'", "The commission on order"],
  [
    "update commissions set state = 'held', delivered_at = 1 where state = 'undelivered'",
    "deliveries counted",
  ],
  ["update transfers set amount_pesewas = 1 where kind = 'commission'", "The release of the commission"],
  ["delete from transfers where kind = 'commission_reversal'", "The reversal of the commission"],
  ["update transfers set from_account = 'wallet' where kind = 'commission'", "from wallet to earnings"],
  ["delete from earnings_entries where kind = 'earnings_move'", "The sum of the earnings history"],
  ["delete from earnings_totals where figure = 'pending'", "total of agents' pending"],
  ["update guest_transfer_totals set count = 9 where period != 'ever'", "count of guests' transfers"],
  ["delete from guest_transfer_totals where period = 'ever'", "amount of guests' transfers"],
])("the books check notices, whole and in slices: %s", async (damage, problem) => {
  const t = await openEarnings();
  await t.sell(1);
  await t.refund(await t.earn(2));
  await t.earn(4);
  succeeded(await t.move(1));
  await t.runJobs();
  const rules = [...earningsRules, ...guestTotalRules];
  expect(await findProblems(t.shop.db, rules, slice("", null))).toEqual([]);

  await t.sql(damage);

  const told = expect.stringContaining(problem);
  expect((await t.admin.api.get("/admin/books")).body.problems).toContainEqual(told);
  expect(await findProblems(t.shop.db, rules, slice("", null))).toContainEqual(told);
});
