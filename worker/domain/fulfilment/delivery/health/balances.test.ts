import { expect, test } from "vitest";
import { openShopWithServices } from "#tests/open-services";
import { succeeded } from "#tests/results";
import { balanceEveryMs, checkBalance, getBalances, setBalanceWarning } from "./balances";

test("a low balance raises one incident, which an outage leaves open and funding settles", async () => {
  const { shop, admin, sandbox, pass, sql } = await openShopWithServices();
  const incidents = () => sql("select cause, subject from concerns");
  const low = [{ cause: "supplier_low_balance", subject: "datamart" }];
  succeeded(await setBalanceWarning(shop, admin, "datamart", " GH₵ 200 "));
  sandbox.datamart.balancePesewas = 20_000;
  await pass(balanceEveryMs);
  expect(await incidents()).toEqual([]);

  sandbox.datamart.balancePesewas = 19_999;
  await pass(3 * balanceEveryMs, 3);
  expect(await incidents()).toEqual(low);

  sandbox.datamart.faults.set("down", 1);
  await pass(balanceEveryMs);
  expect(await incidents()).toEqual(low);
  expect(succeeded(await getBalances(shop, admin)).datamart).toMatchObject({
    pesewas: 19_999,
    isUnreadable: true,
  });

  sandbox.datamart.balancePesewas = 50_000;
  await pass(balanceEveryMs);
  expect(await incidents()).toEqual([]);
});

test("a supplier is asked only now and then, and never just to show its balance", async () => {
  const { shop, admin, calls, pass } = await openShopWithServices();
  await setBalanceWarning(shop, admin, "hubnet", "50");
  await getBalances(shop, admin);
  expect(calls).toEqual([]);
  await pass(2 * balanceEveryMs, 10);
  expect(calls.map(({ url }) => url.split("/").pop())).toEqual(["check_balance", "check_balance"]);
});

test("changing the warning judges the last balance again, and a bad amount changes nothing", async () => {
  const { shop, admin, sandbox, sql } = await openShopWithServices();
  sandbox.hubnet.balancePesewas = 0;
  await checkBalance(shop, admin, "hubnet");
  await setBalanceWarning(shop, admin, "hubnet", "50");
  for (const typed of ["-1", "lots"]) {
    expect(await setBalanceWarning(shop, admin, "hubnet", typed)).toMatchObject({
      ok: false,
      field: "warnBelow",
    });
  }
  expect(await sql("select subject from concerns")).toEqual([{ subject: "hubnet" }]);
  await setBalanceWarning(shop, admin, "hubnet", "");
  expect(await sql("select subject from concerns")).toEqual([]);
});
