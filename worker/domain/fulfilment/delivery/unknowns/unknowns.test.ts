import { expect, test } from "vitest";
import { countWaitingWork } from "#domain/office/dashboard";
import { listIncidents } from "#domain/office/inbox";
import { moveOrder, placeOrders } from "#domain/selling/orders";
import { openDelivery } from "#tests/open-delivery";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { recordReport } from "../attempts/record-report";
import { previewFindings, recordFindings } from "../handling/findings";
import { probeEveryMs } from "../health/outages";
import { unknownsInARow } from "../health/streaks";
import { getDeliveryOverview } from "../routes/overview";
import { setRoute } from "../routes/routing";
import { maxCounted, sweepUnknowns } from "./incident";
import { exportUnknowns, listUnknowns, lookUpUnknowns } from "./list";

/** Orders that were sent to the supplier a minute ago with no clear answer, and that nothing is looking up. */
async function openUnknowns(size: number, supplier = "datamart") {
  const t = await openDelivery(supplier);
  const { shop, admin, sql } = t;
  const lines = Array.from({ length: size }, (_, place) => ({ ...oneGb, receiver: `0240000${100 + place}` }));
  const buyer = size > 100 ? await t.person("Customer", { cedis: size * 5 }) : t.buyer;
  succeeded(await placeOrders(shop, buyer, { lines }));
  await sql("delete from jobs");
  await sql(
    `insert into attempts (reference, order_reference, number, supplier, state, sends, sent_at, last_reply_number, created_at)
      select reference || '-1', reference, 1, ?, 'unknown', 1, created_at, 0, created_at from orders`,
    supplier,
  );
  await sql(
    "update orders set holder_kind = 'supplier', holder_id = reference || '-1', supplier = ?",
    supplier,
  );
  t.clock.now += 2 * minuteMs;
  await sweepUnknowns(shop);
  const list = async (request = {}) =>
    succeeded(await listUnknowns(shop, admin, supplier, { size: 200, ...request }));
  const { rows } = (await list()).page;
  return {
    ...t,
    list,
    rows,
    versions: rows.map(({ version }) => version),
    record: async (versions, finding, key?) =>
      succeeded(await recordFindings(shop, admin, versions, finding, key)),
    counted: async () =>
      (await sql("select detail from concerns where cause = 'supplier_unknowns'"))[0]?.detail,
  };
}

test("a supplier's unknown orders are one incident, whose count follows them until the last is settled", async () => {
  const t = await openUnknowns(4);
  const staff = await t.person("Admin", { isOrdersOnly: true });
  for (const viewer of [t.admin, staff]) {
    expect(succeeded(await listIncidents(t.shop, viewer))).toMatchObject([
      { kind: "supplier_unknowns", items: [{ label: "DataMart", detail: "4 orders" }] },
    ]);
    expect(succeeded(await countWaitingWork(t.shop, viewer)).incidents).toBe(1);
  }
  await recordReport(t.shop, `${t.rows[0].reference}-1`, {
    source: "webhook",
    outcome: "accepted",
    reply: "",
  });
  expect(await t.counted()).toBe("3 orders");
  succeeded(await moveOrder(t.shop, t.admin, t.rows[1].reference, { status: "rejected", force: true }));
  await t.record([t.versions[2]], "delivered");
  expect(await t.counted()).toBe("1 order");
  await t.record([t.versions[3]], "delivered");
  expect(await t.causes()).toEqual([]);
  await t.expectBalancedBooks();
});

test("the incident of very many unknown orders stops counting, and their list does not", async () => {
  const t = await openUnknowns(maxCounted + 1);
  expect([await t.counted(), (await t.list()).total]).toEqual(["Over 200 orders", 201]);
  await t.record([t.versions[0]], "delivered");
  expect(await t.counted()).toBe("200 orders");
});

test("an unknown that its first look-up settles never becomes an incident", async () => {
  const t = await openDelivery();
  const opened = () => t.sql("select seq from sqlite_sequence where name = 'concerns'");
  const before = await opened();
  t.supplier.faults.set("down", 1);
  const order = await t.send();
  await sweepUnknowns(t.shop);
  await t.pass(2 * minuteMs, 3);
  expect(await t.states(order)).toEqual(["delivered"]);
  expect(await opened()).toEqual(before);
});

test("the orders that an outage caught are listed as soon as an answer can be recorded for them", async () => {
  const t = await openDelivery();
  t.supplier.faults.set("down");
  for (let count = 0; count < unknownsInARow; count++) await t.send();
  const { suppliers } = succeeded(await getDeliveryOverview(t.shop, t.admin));
  expect(suppliers.filter(({ unknown }) => unknown > 0)).toMatchObject([
    { name: "datamart", unknown: unknownsInARow },
  ]);
  await t.pass(probeEveryMs);
  expect(await t.causes()).toEqual(["supplier_down"]);
  await t.pass(probeEveryMs);
  expect((await t.causes()).sort()).toEqual(["supplier_down", "supplier_unknowns"]);
});

test.each([
  ["delivered", "completed", []],
  ["send_again", "pending", []],
  ["not_bought", "pending", ["supplier_refused"]],
])(
  "%s is recorded for 200 orders in a few calls, and a second tap changes nothing",
  async (finding, status, causes) => {
    const t = await openUnknowns(200);
    const { calls } = await t.database.measure(() => t.record(t.versions, finding, "form"));
    expect(calls).toBeLessThan(12);
    expect((await t.record(t.versions, finding, "form")).moved).toHaveLength(200);
    const second = await t.record(t.versions, "send_again");
    expect([second.moved.length, second.skipped.length]).toEqual([0, 200]);
    expect(await t.sql("select distinct status from orders")).toEqual([{ status }]);
    expect([...new Set(await t.causes())]).toEqual(causes);
    expect(await t.sql("select count(*) as size from attempt_replies")).toEqual([{ size: 200 }]);
    await t.expectBalancedBooks();
  },
);

test("orders that were not bought go down the route as it now stands, once, though two admins say so", async () => {
  const t = await openUnknowns(2);
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["hubnet", "datamart"]));
  const both = await Promise.all([t.record(t.versions, "send_again"), t.record(t.versions, "send_again")]);
  expect(both.map(({ moved }) => moved.length).sort()).toEqual([0, 2]);
  await t.runJobs();
  expect((await t.record(t.versions, "send_again")).moved).toEqual([]);
  await t.pass(minuteMs, 2);
  expect([t.sandbox.datamart.bought.length, t.sandbox.hubnet.bought.length]).toEqual([0, 2]);
  await t.expectBalancedBooks();
});

test("a supplier that is down has its unknowns listed, and those that it did not buy go to its backup", async () => {
  const t = await openDelivery();
  const { shop, admin } = t;
  succeeded(await setRoute(shop, admin, "MTN", ["datamart", "hubnet"]));
  t.supplier.faults.set("down");
  for (let order = 0; order < 5; order++) await t.send();
  await t.pass(2 * minuteMs, 4);
  expect((await t.causes()).sort()).toEqual(["supplier_down", "supplier_unknowns"]);

  const { rows } = succeeded(await listUnknowns(shop, admin, "datamart", { size: 10 })).page;
  succeeded(
    await recordFindings(
      shop,
      admin,
      rows.map(({ version }) => version),
      "send_again",
    ),
  );
  await t.runJobs();
  t.supplier.faults.clear();
  await t.pass(4 * minuteMs, 4);

  expect([t.supplier.bought.length, t.sandbox.hubnet.bought.length]).toEqual([0, 5]);
  expect(await t.causes()).not.toContain("supplier_unknowns");
  await t.expectBalancedBooks();
});

test("an order that the shop may not send again is listed as one that may need an admin", async () => {
  const t = await openDelivery();
  t.supplier.upstreamFails = true;
  await t.send();
  await t.pass(minuteMs);
  const { page } = succeeded(await listUnknowns(t.shop, t.admin, "datamart", { size: 10 }));
  expect(page.rows).toMatchObject([{ outlook: "look_up_only" }]);
});

test("an answer is not applied to an attempt that has since been sent again or accepted, or is in flight", async () => {
  const t = await openUnknowns(4);
  const [resent, accepted, inFlight, unchanged] = t.rows.map(({ reference }) => reference);
  await t.sql("update attempts set sends = 2 where order_reference = ?", resent);
  await recordReport(t.shop, `${accepted}-1`, { source: "look_up", outcome: "accepted", reply: "" });
  await t.sql("update attempts set sent_at = ? where order_reference = ?", t.shop.now(), inFlight);
  const seen = [...t.versions, "nonsense"];
  expect(succeeded(await previewFindings(t.shop, t.admin, seen)).versions).toEqual([t.versions[3]]);
  const { moved, skipped } = await t.record(seen, "send_again");
  expect(moved).toMatchObject([{ reference: unchanged }]);
  expect(skipped.map(({ reference, refusal }) => `${reference} ${refusal.message}`)).toEqual([
    expect.stringContaining(`${resent} This was sent again`),
    expect.stringContaining(`${accepted} The supplier has accepted`),
    expect.stringContaining(`${inFlight} This order was sent a moment ago`),
    "nonsense There is no such order.",
  ]);
});

test("the list is paged, and its file has every order under the supplier's own reference", async () => {
  const t = await openUnknowns(3);
  const first = await t.list({ size: 2 });
  const rest = await t.list({ size: 2, cursor: first.page.next });
  expect([first.total, ...first.page.rows, ...rest.page.rows]).toEqual([3, ...t.rows]);
  expect(t.rows[0]).toMatchObject({
    outlook: "automatic",
    supplierReference: expect.stringMatching(/^\w{8}-\w+-1$/),
  });
  const file = await new Response(
    succeeded(await exportUnknowns(t.shop, t.admin, "datamart", "csv")).body,
  ).text();
  for (const { supplierReference } of t.rows) expect(file).toContain(supplierReference);
});

test("Look up all asks once about each, however often it is tapped", async () => {
  const t = await openUnknowns(3);
  for (const _tap of [1, 2]) expect(succeeded(await lookUpUnknowns(t.shop, t.admin, "datamart"))).toBe(3);
  expect(await t.sql("select 1 from jobs where kind = 'look_up_once'")).toHaveLength(3);
});

test("a supplier that cannot be asked says so, and a buyer is refused everything", async () => {
  const { shop, admin, buyer, rows, versions } = await openUnknowns(1, "supply");
  expect(rows).toMatchObject([{ outlook: "manual" }]);
  expect(await lookUpUnknowns(shop, admin, "supply")).toMatchObject({ code: "wrong_status" });
  expect(await listUnknowns(shop, admin, "nobody", { size: 1 })).toMatchObject({ code: "not_found" });
  for (const refused of [
    listUnknowns(shop, buyer, "supply", { size: 1 }),
    lookUpUnknowns(shop, buyer, "supply"),
    previewFindings(shop, buyer, versions),
    recordFindings(shop, buyer, versions, "delivered"),
  ])
    expect(await refused).toMatchObject({ code: "forbidden" });
});
