import { expect, test } from "vitest";
import { checkBalance } from "#domain/fulfilment/delivery";
import { recountBooks } from "#domain/office/books";
import { moveOrder } from "#domain/selling/orders";
import { recordReport } from "#internal/fulfilment/delivery/attempts/record-report";
import { openDelivery } from "#tests/open-delivery";
import { succeeded } from "#tests/results";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { getSupplierReport } from "./supplier-report";

/** Hubnet does not say what it charges, and its stand-in takes the 4.00 that is on record for 1GB. */
async function openReport(name = "hubnet") {
  const t = await openDelivery(name);
  const report = async (range = {}) =>
    succeeded(await getSupplierReport(t.shop, t.admin, range)).suppliers[0];
  return {
    ...t,
    report,
    total: async () => (await report()).total,
    hear: ({ reference }, outcome, facts = {}) =>
      recordReport(t.shop, `${reference}-1`, { source: "webhook", outcome, reply: "", ...facts }),
    async readBalance(afterMs = minuteMs) {
      t.clock.now += afterMs;
      succeeded(await checkBalance(t.shop, t.admin, name));
    },
  };
}

test("an order stays on the day it was sent, through repeated and late reports", async () => {
  const { send, hear, report, total, clock, expectBalancedBooks } = await openReport();
  const [quick, slow] = [await send(), await send()];
  expect(await total()).toMatchObject({ sent: 2, open: 2, estimatedPesewas: 800, speed: null });

  clock.now += minuteMs;
  for (const outcome of ["delivered", "delivered", "accepted"])
    await hear(quick, outcome, { chargePesewas: 430 });
  clock.now += dayMs;
  await hear(slow, "delivered");
  expect((await report()).days).toMatchObject([
    {
      day: "2026-03-04",
      sent: 2,
      delivered: 2,
      open: 0,
      spentPesewas: 830,
      chargedPesewas: 430,
      estimatedPesewas: 400,
      speed: { meanMs: dayMs / 2 + minuteMs, promptPercent: 50 },
    },
  ]);

  for (const outcome of ["failed", "failed", "delivered"]) await hear(quick, outcome);
  expect(await total()).toMatchObject({
    sent: 2,
    delivered: 1,
    failed: 1,
    spentPesewas: 400,
    chargedPesewas: 0,
  });
  await expectBalancedBooks();
});

test("a refusal and an unknown spend nothing, and an order that is put off was not sent", async () => {
  const { send, supplier, total, expectBalancedBooks } = await openReport();
  for (const fault of ["refuse", "drop"]) {
    supplier.faults.set(fault, 1);
    await send();
  }
  supplier.balancePesewas = 0;
  await send();
  expect(await total()).toMatchObject({ sent: 2, failed: 1, unknown: 1, spentPesewas: 0 });
  await expectBalancedBooks();
});

test("an order that an admin completes is delivered once, whatever its supplier says short of a failure", async () => {
  const { shop, admin, send, hear, total, clock, expectBalancedBooks } = await openReport();
  const order = await send();
  clock.now += hourMs;
  succeeded(await moveOrder(shop, admin, order.reference, { status: "completed", force: true }));
  const delivered = { sent: 1, delivered: 1, open: 0, spentPesewas: 400, speed: { meanMs: hourMs } };
  for (const outcome of ["accepted", "delivered"]) {
    expect(await total()).toMatchObject(delivered);
    clock.now += hourMs;
    await hear(order, outcome);
  }
  expect(await total()).toMatchObject(delivered);
  await hear(order, "failed");
  expect(await total()).toMatchObject({ sent: 1, delivered: 0, failed: 1, spentPesewas: 0 });
  await expectBalancedBooks();
});

test("an attempt that was never counted joins the totals only when its supplier shows that it has it", async () => {
  const { send, hear, report, total, sql } = await openReport();
  const order = await send();
  await sql("update attempts set counted_as = null, state = 'unknown'");
  await sql("delete from supplier_totals");
  await hear(order, "not_found");
  expect(await report()).toBeUndefined();
  await hear(order, "failed");
  expect(await total()).toMatchObject({ sent: 1, failed: 1, open: 0, unknown: 0, spentPesewas: 0 });
});

test("the books check finds a damaged total", async () => {
  const { shop, send, sql } = await openReport();
  await send();
  await sql("update supplier_totals set open = 2, estimated_pesewas = 399");
  expect((await recountBooks(shop)).problems).toEqual([
    "The supplier report's count of open at hubnet on 2026-03-04 is 2, but should be 1.",
    expect.stringMatching(/amount estimated at hubnet on 2026-03-04 is .*3\.99, but should be .*4\.00/),
  ]);
});

test("funding and spending elsewhere are told apart from the shop's orders", async () => {
  const { send, supplier, total, readBalance } = await openReport();
  await readBalance();
  await send();
  expect((await total()).balance).toBeNull();
  supplier.balancePesewas += 50_000;
  await readBalance();
  expect((await total()).balance).toMatchObject({
    addedPesewas: 50_000,
    spentPesewas: 400,
    unexplainedPesewas: 0,
  });

  await send();
  supplier.balancePesewas -= 2500;
  await readBalance();
  expect((await total()).balance).toMatchObject({
    opening: { pesewas: 1_000_000 },
    closing: { pesewas: 1_046_700 },
    addedPesewas: 50_000,
    spentPesewas: 800,
    unexplainedPesewas: -2500,
    isWithinMargin: false,
  });
});

test("a charge that comes back the next day is neither funding nor unexplained", async () => {
  const { send, hear, supplier, report, readBalance } = await openReport();
  await readBalance();
  const order = await send();
  await readBalance();
  supplier.balancePesewas += 400;
  await hear(order, "failed");
  await readBalance(dayMs);
  const clean = { addedPesewas: 0, unexplainedPesewas: 0 };
  expect(await report()).toMatchObject({
    total: { balance: { ...clean, spentPesewas: 0, hasGap: false } },
    days: [{ balance: { ...clean, spentPesewas: -400 } }, { balance: { ...clean, spentPesewas: 400 } }],
  });
});

test("an unknown order that was charged raises no alarm on either day, and is not taken for funding", async () => {
  const { send, hear, supplier, report, readBalance } = await openReport();
  await readBalance();
  supplier.faults.set("drop", 1);
  const order = await send();
  await readBalance();
  await hear(order, "delivered");
  await readBalance(dayMs);
  const calm = { addedPesewas: 0, isWithinMargin: true };
  expect(await report()).toMatchObject({
    total: { balance: { unexplainedPesewas: 0 } },
    days: [
      { balance: { ...calm, unexplainedPesewas: 400 } },
      { balance: { ...calm, unexplainedPesewas: -400 } },
    ],
  });
});

test("an order in flight at a reading raises no alarm", async () => {
  const { send, sql, total, readBalance } = await openReport();
  await readBalance();
  await send();
  await readBalance();
  await send();
  await sql("update supplier_totals set open = 1, estimated_pesewas = 400");
  await readBalance(1000);
  expect((await total()).balance).toMatchObject({ unexplainedPesewas: -400, isWithinMargin: true });
});

test("a supplier on a route has its balance read once an hour, with no warning set", async () => {
  const { pass, sql, clock } = await openReport();
  const readings = () => sql("select supplier, opened_at, closed_at from supplier_balance_days");
  const start = clock.now;
  await pass(54 * minuteMs);
  expect(await readings()).toEqual([]);
  await pass(6 * minuteMs, 6);
  await pass(hourMs, 12);
  expect(await readings()).toEqual([
    { supplier: "hubnet", opened_at: start + 55 * minuteMs, closed_at: start + 115 * minuteMs },
  ]);
});

test("the report is for Admins, and covers a year at most", async () => {
  const { shop, admin, person } = await openReport();
  const staff = await person("Admin", { isOrdersOnly: true });
  expect(await getSupplierReport(shop, staff, {})).toMatchObject({ code: "forbidden" });
  expect(await getSupplierReport(shop, admin, { from: "2025-03-03" })).toMatchObject({ field: "from" });
  succeeded(await getSupplierReport(shop, admin, { from: "2025-03-04" }));
});
