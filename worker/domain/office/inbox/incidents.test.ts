import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { commit } from "#domain/kernel";
import { incidentWrites } from "#domain/kernel/incidents";
import { requestReset } from "#domain/messaging/messages";
import { openShopWithServices } from "#tests/open-services";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { incidentKinds } from "#values/incidents";
import { applyRemedy } from "./apply-remedy";
import { listIncidents } from "./list-incidents";

async function open(supplier) {
  const opened = await openShopWithServices();
  const { shop, admin } = opened;
  succeeded(await setRoute(shop, admin, "MTN", supplier ? [supplier] : []));
  const buyer = await opened.person("Customer", { cedis: 10 });
  const references = [(await opened.buy(buyer)).reference, (await opened.buy(buyer)).reference];
  const groups = async () => succeeded(await listIncidents(shop, admin));
  const apply = (kind, remedy, subjects, more) =>
    applyRemedy(shop, admin, { kind, remedy, subjects, ...more });
  return { ...opened, buyer, references, groups, apply };
}

/** Two unknown orders, each with the incident of its own that an earlier release opened. */
async function openUpgraded() {
  const opened = await open("supply");
  const { shop, sandbox, runJobs, pass, references } = opened;
  sandbox.supply.faults.set("drop");
  await runJobs();
  await pass(minuteMs);
  const reopen = (subjects) =>
    commit(
      shop.db,
      incidentWrites(
        shop,
        subjects.map((subject) => ({ kind: "unknown_outcome", subject, detail: "" })),
      ),
    );
  await reopen(references);
  const groups = async () => (await opened.groups()).filter(({ kind }) => kind !== "supplier_unknowns");
  return { ...opened, groups, reopen };
}

test("refusals are listed with the supplier's reply, and can all go to another supplier, once", async () => {
  const { sandbox, runJobs, pass, references, groups, apply, sql } = await open("datamart");
  sandbox.datamart.faults.set("refuse");
  await runJobs();
  const item = {
    summary: "MTN 1GB for 0240000099",
    detail: expect.stringMatching(/^DataMart: .*out of stock/),
  };
  expect(await groups()).toMatchObject([{ kind: "supplier_refused", items: [item, item] }]);

  const retry = () => apply("supplier_refused", "retry", references, { supplier: "hubnet" });
  expect(await retry()).toMatchObject({ value: { count: 2, skipped: [] } });
  expect(await retry()).toMatchObject({ code: "wrong_status" });
  await runJobs();
  await pass(minuteMs, 2);

  expect(await sql("select status from orders")).toEqual([{ status: "completed" }, { status: "completed" }]);
  expect(await groups()).toEqual([]);
});

test("an earlier release's unknown outcomes are settled one at a time, and never by a retry or a refund", async () => {
  const { shop, buyer, references, groups, apply, balanceOf } = await openUpgraded();
  expect(await groups()).toMatchObject([{ kind: "unknown_outcome", items: [{}, {}] }]);
  expect(incidentKinds.unknown_outcome.inBulk).toBeFalsy();
  const [first, second] = references;

  expect(await apply("unknown_outcome", "not_bought", references)).toMatchObject({ field: "subjects" });
  expect(await apply("unknown_outcome", "reject", [first])).toMatchObject({ field: "remedy" });
  expect(await apply("supplier_refused", "reject", [first])).toMatchObject({ code: "wrong_status" });
  expect(await listIncidents(shop, buyer)).toMatchObject({ code: "forbidden" });
  succeeded(await apply("unknown_outcome", "delivered", [first], { attempt: `${first}-1` }));

  expect(await groups()).toMatchObject([{ items: [{ subject: second }] }]);
  expect(await balanceOf(buyer)).toBe(0);
});

test("a stale finding of not bought does not free a later attempt", async () => {
  const { runJobs, pass, groups, apply, sql, reopen } = await openUpgraded();
  const [{ subject, attempt }] = (await groups())[0].items;
  const find = () => apply("unknown_outcome", "not_bought", [subject], { attempt });
  succeeded(await find());
  succeeded(await apply("supplier_refused", "retry", [subject]));
  await runJobs();
  await pass(minuteMs);
  await reopen([subject]);

  await find();
  expect(await apply("unknown_outcome", "not_bought", [subject])).toMatchObject({ field: "attempt" });

  expect(await sql(`select holder_id from orders where reference = '${subject}'`)).toEqual([
    { holder_id: `${subject}-2` },
  ]);
});

test("a dead job is listed with its problem, and can be run again", async () => {
  const { shop, sandbox, runJobs, buyer, groups, apply } = await open(null);
  sandbox.email.faults.set("refuse", 1);
  await requestReset(shop, buyer.email);
  await runJobs();
  const [{ kind, items }] = await groups();
  expect({ kind, items }).toMatchObject({
    kind: "job_dead",
    items: [{ summary: expect.stringContaining("Email reset") }],
  });

  succeeded(await apply("job_dead", "run_again", [items[0].subject]));
  await runJobs();

  expect(await groups()).toEqual([]);
});

test("the job that looks an order up cannot be discarded, so the order is not stranded", async () => {
  const { sandbox, runJobs, pass, groups, apply, sql } = await open("datamart");
  sandbox.datamart.sendsWebhooks = false;
  await runJobs();
  await sql("update jobs set status = 'dead', problem = 'Stopped.' where kind = 'follow_attempt'");
  const subjects = (await groups())[0].items.map(({ subject }) => subject);

  expect(await apply("job_dead", "discard", subjects)).toMatchObject({ code: "may_still_deliver" });
  succeeded(await apply("job_dead", "run_again", subjects));
  await pass(minuteMs, 2);

  expect(await sql("select status from orders")).toEqual([{ status: "completed" }, { status: "completed" }]);
});
