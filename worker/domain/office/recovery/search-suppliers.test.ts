import { expect, test, vi } from "vitest";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { answerWith, openRoute } from "#tests/open-route";
import { succeeded } from "#tests/results";
import { hourMs, minuteMs } from "#values/dates";
import { connectServices } from "../../../../server/services";
import { recover, resumeWork } from "./recover";
import { laterAttemptsSought } from "./search-suppliers";
import { settleRestored } from "./settle-restored";

/** The command line restores a shop without its suppliers' keys. */
async function restore(t) {
  await recover({ ...t.shop, services: connectServices({}) });
  succeeded(await resumeWork(t.shop, t.admin));
}

const sendSinceBackup = (t, order, supplier, number) =>
  supplierOf(t.shop, supplier).buy({ ...order, reference: `${order.reference}-${number}` });
const boughtCount = (t) => t.supplier.bought.length + t.sandbox.hubnet.bought.length;

test.each([
  ["hubnet", 1, ["hubnet delivered"]],
  ["hubnet", 2, ["datamart not_bought", "hubnet delivered"]],
  ["datamart", 1 + laterAttemptsSought, ["datamart not_bought", "datamart delivered"]],
])(
  "a waiting order that has since gone to %s as attempt %i is found there",
  async (supplier, number, tries) => {
    const t = await openRoute();
    const order = await t.buy(t.buyer);
    await sendSinceBackup(t, order, supplier, number);
    await restore(t);
    await t.runJobs();
    await t.pass(hourMs);
    expect(await t.tries(order)).toEqual(tries);
    expect(await t.current(order)).toMatchObject({ status: "completed", supplier });
    expect(boughtCount(t)).toBe(1);
    expect(await t.causes()).toEqual(["money_stopped"]);
    expect(await t.sql("select * from restore_searches")).toEqual([]);
    await t.expectBalancedBooks();
  },
);

test("an order whose send had no answer in the backup is found at the backup supplier, and not sent again", async () => {
  const t = await openRoute();
  answerWith(t, "datamart", "unknown");
  const order = await t.send();
  await sendSinceBackup(t, order, "hubnet", 2);
  await restore(t);
  await t.pass(hourMs, 2);
  expect(await t.current(order)).toMatchObject({ status: "completed", supplier: "hubnet" });
  expect(boughtCount(t)).toBe(1);
  await t.expectBalancedBooks();
});

test("an order cannot be released until every supplier on its route has said that it lacks it", async () => {
  const t = await openRoute();
  const order = await t.buy(t.buyer);
  const release = async () => succeeded(await settleRestored(t.shop, t.admin, [order.reference], "not_sent"));
  t.sandbox.hubnet.faults.set("down");
  await restore(t);
  await t.pass(minuteMs);
  expect((await release()).skipped).toMatchObject([
    { refusal: { message: expect.stringMatching(/^Hubnet has not yet/) } },
  ]);
  t.sandbox.hubnet.faults.clear();
  await t.pass(hourMs);
  expect(await t.current(order)).toMatchObject({ holderKind: "restore" });
  expect(boughtCount(t)).toBe(0);
  expect((await release()).moved).toHaveLength(1);
});

test("an order that is too old for a supplier's history to show is left to the admin, who is told where to look", async () => {
  const t = await openRoute(["bundleportal"]);
  const order = await t.buy(t.buyer);
  vi.spyOn(supplierOf(t.shop, "bundleportal"), "lookUp").mockResolvedValue({
    outcome: "out_of_reach",
    reply: "",
  });
  await restore(t);
  await t.pass(minuteMs);
  expect(await t.details()).toContainEqual(expect.stringMatching(/too old to be sought at Bundle Portal/));
  expect(t.purchases()).toEqual([]);
  expect(succeeded(await settleRestored(t.shop, t.admin, [order.reference], "not_sent")).moved).toHaveLength(
    1,
  );
});
