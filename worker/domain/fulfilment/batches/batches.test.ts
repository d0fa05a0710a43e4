import { expect, test } from "vitest";
import { setRoute, takeByHand } from "#domain/fulfilment/delivery";
import { applyRemedy } from "#domain/office/inbox";
import { settleRestored } from "#domain/office/recovery";
import {
  cancelOrder,
  getLotRows,
  getLotSummary,
  moveOrder,
  placeOrders,
  refundOrder,
} from "#domain/selling/orders";
import { recordReport } from "#internal/fulfilment/delivery/attempts/record-report";
import { holdOpenOrders } from "#internal/office/recovery/hold-orders";
import { useLocalD1 } from "#tests/object-database";
import { openDelivery } from "#tests/open-delivery";
import { openShopWithServices } from "#tests/open-services";
import { oneGb } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { cellsOf } from "#tests/workbooks";
import { layoutText } from "#values/batch-layouts";
import { lotText } from "#values/share-text";
import { countBatchable } from "./batchable";
import { completeBatch, releaseBatch } from "./close-batch";
import { matchFailures } from "./match-failures";
import { type FailedOrdersRequest, quoteRefund, remedyFailures } from "./remedy-failures";
import { takeBatch } from "./take-batch";
import { exportBatch, getBatch, listBatches } from "./view-batches";

const receiverAt = (place: number): string => `024${String(place).padStart(7, "0")}`;
const linesOf = (count: number) =>
  Array.from({ length: count }, (_, place) => ({ ...oneGb, receiver: receiverAt(place + 1) }));

/** A shop with an open batch of these orders, all of one buyer who had GH₵ 100. */
async function openBatch(lines = linesOf(3)) {
  const opened = await openShopWithServices();
  const { shop, admin } = opened;
  const buyer = await opened.person("Customer", { cedis: 100 });
  const { orders } = succeeded(await placeOrders(shop, buyer, { lines }));
  const { reference } = succeeded(await takeBatch(shop, admin, { network: "MTN" }));
  return {
    ...opened,
    buyer,
    reference,
    references: orders.map((order) => order.reference),
    view: async (name = reference) => succeeded(await getBatch(shop, admin, name)),
    match: async (text: string) => succeeded(await matchFailures(shop, admin, reference, text)),
    remedy: (remedy: FailedOrdersRequest["remedy"], references: string[], idempotencyKey?: string) =>
      remedyFailures(shop, admin, reference, { remedy, references, idempotencyKey }),
    statuses: async () =>
      (await opened.sql("select status from orders order by id")).map((row) => row.status),
  };
}

test("a batch makes its orders processing and locks them", async () => {
  const { shop, admin, buyer, references, statuses, pass, calls } = await openBatch();
  expect(await statuses()).toEqual(["processing", "processing", "processing"]);
  expect((await cancelOrder(shop, buyer, references[0])).ok).toBe(false);
  const rejected = await moveOrder(shop, admin, references[0], { status: "rejected" });
  expect(rejected).toMatchObject({ code: "may_still_deliver" });
  expect(await takeBatch(shop, admin, { network: "MTN" })).toMatchObject({ code: "wrong_status" });
  expect(await takeBatch(shop, buyer, { network: "MTN" })).toMatchObject({ code: "forbidden" });
  succeeded(await setRoute(shop, admin, "MTN", ["datamart"]));
  await pass(60_000);
  expect(calls.filter(({ method, url }) => method === "POST" && url.includes("/datamart/"))).toEqual([]);
});

test.each([0, 1, 6])(
  "two admins take a batch at once, once the runner has sent %i: no order is in two places",
  async (lead) => {
    useLocalD1();
    const { shop, admin, buyer, person, sql, runJobs, purchases, expectBalancedBooks } = await openDelivery();
    const admins = [admin, await person("Admin")];
    await placeOrders(shop, buyer, { lines: linesOf(40) });
    expect(succeeded(await countBatchable(shop, admin)).waiting).toEqual([
      { network: "MTN", byHand: 0, queued: 40 },
    ]);

    const sending = runJobs();
    while (purchases().length < lead) await sql("select 1");
    const taken = await atOnce(2, (place) =>
      takeBatch(shop, admins[place], { network: "MTN", withQueued: true }),
    );
    await sending;

    expect(tally(taken)).toEqual({ ok: 1, wrong_status: 1 });
    const sent = purchases().map(({ body }) => /024\d{7}/.exec(body)?.[0]);
    const batched = await sql("select receiver from batch_orders join orders on reference = order_reference");
    expect([...sent, ...batched.map((row) => row.receiver)].sort()).toEqual(
      linesOf(40).map((line) => line.receiver),
    );
    await expectBalancedBooks();
  },
);

test("a repeated take or completion gets the first answer, even when its reply was lost", async () => {
  const { shop, admin, buyer, buy, database, expectBalancedBooks } = await openBatch();
  await buy(buyer);
  const take = () => takeBatch(shop, admin, { network: "MTN", idempotencyKey: "take" });
  database.failNext("after", /insert into "batches"/);
  const [first, twin] = await atOnce(2, take);
  await buy(buyer);
  expect([twin, await take()]).toEqual([first, first]);
  const complete = (key: string) => completeBatch(shop, admin, succeeded(first).reference, key);
  expect((await atOnce(2, () => complete("end"))).map(succeeded)).toEqual([
    { delivered: 1 },
    { delivered: 1 },
  ]);
  expect(await complete("other")).toMatchObject({ code: "wrong_status" });
  await expectBalancedBooks();
});

test("the three layouts keep each number's zero, and show no price", async () => {
  const { shop, admin, reference, view } = await openBatch([
    { ...oneGb, offer: "5GB", receiver: "0240000001" },
  ]);
  const cells = async (layout: "plain" | "portal") => {
    const { body } = succeeded(await exportBatch(shop, admin, reference, { layout, format: "xlsx" }));
    return cellsOf(new Uint8Array(await new Response(body).arrayBuffer()));
  };
  expect(await cells("plain")).toEqual([
    ["Phone", "Size"],
    ["0240000001", "5"],
  ]);
  expect(await cells("portal")).toEqual([
    ["Beneficiary Msisdn", "Beneficiary Name", "Voice(Minutes)", "Data (MB) (1024MB = 1GB)", "Sms(Unit)"],
    ["0240000001", "", "0", "5120", "0"],
  ]);
  expect(layoutText("chat", (await view()).bundles)).toBe("0240000001 5");
  expect(JSON.stringify(await view())).not.toMatch(/pesewas/i);
});

test("pasted numbers match in any spelling, and the rest are named", async () => {
  const { match } = await openBatch(linesOf(5));
  const found = await match(
    "Failed:\r\n1. +233 24 000 0001\n240000002, 024-000-0003 not delivered\n0240000004 Delivered\n0249999999\n02400001\n0240000001",
  );
  expect(found.matched.map((line) => line.receiver)).toEqual([1, 2, 3].map(receiverAt));
  expect(found.unsure).toMatchObject([{ receiver: receiverAt(4) }]);
  expect(found.unmatched.map(({ typed }) => typed)).toEqual(["0249999999", "02400001"]);
  expect(JSON.stringify(found)).not.toMatch(/pesewas/i);
});

test("only the numbers that a report calls failed are ticked", async () => {
  const { match } = await openBatch();
  const [one, two, three] = [1, 2, 3].map(receiverAt);
  const reports = [
    `*Delivered:*\n${one}\n${two}\n\nNot delivered:\n${three}`,
    `Unsuccessful\n${three}\nSuccessful (2)\n${one}\n${two}`,
    `Sent\n${one}\n${two}\n${three} failed`,
    `${one} ✅\n${two} ✔️\n${three} ❌`,
    `${one} pending\n${two} still processing\n${three} didn't go`,
    `${one} failed\n${three} failed\nTried again:\n${one} delivered`,
    `All delivered except ${three}`,
    `All done except these:\n${three}`,
    `Delivered: 2, failed: 1\n${three}`,
    `${three} wasn’t delivered`,
    `Not yet delivered:\n${one}\nYet to be sent\n${two}\nFailed:\n${three}`,
    `${one} not delivered yet\n${two} hasn't been sent yet\n${three} failed`,
    `[05/03, 10:15] Me: ${one} 1\n${two} 1\n${three} 1\n[05/03, 10:40] Hub: ${three} failed`,
  ];
  for (const report of reports)
    expect.soft((await match(report)).matched, report).toMatchObject([{ receiver: three }]);
  expect((await match(`${one} and ${three} were not delivered`)).matched).toHaveLength(2);
});

test("each order that is left unticked has its reason", async () => {
  const { match } = await openBatch(linesOf(5));
  const said = ["OK", "queued", "failed?", "landed", ""];
  const found = await match(said.map((words, place) => `${receiverAt(place + 1)} ${words}`).join("\n"));
  expect(found.matched).toEqual([]);
  expect(Object.fromEntries(found.unsure.map(({ receiver, doubt }) => [receiver, doubt]))).toEqual({
    "0240000001": "The report says that it was delivered.",
    "0240000002": "The report says that it may still be delivered.",
    "0240000003": "The report can be read in more than one way.",
    "0240000004": "The words beside or above it do not say that it failed.",
    "0240000005": "The report gives no outcome for it.",
  });
});

test("a report is read up to its limits, and past them is refused by name", async () => {
  const { shop, admin, reference, match } = await openBatch();
  const limits = { "200,000 characters": "\n".repeat(199_990), "20,000 lines": "\n-".repeat(19_999) };
  for (const [limit, padding] of Object.entries(limits)) {
    expect((await match(receiverAt(1) + padding)).matched).toHaveLength(1);
    expect(await matchFailures(shop, admin, reference, `${receiverAt(1)}${padding}\n-`)).toMatchObject({
      code: "too_large",
      message: expect.stringContaining(limit),
      field: "numbers",
    });
  }
});

test("a number that is in the batch twice matches only by its size, however often it is pasted", async () => {
  const { match, remedy, references } = await openBatch([oneGb, { ...oneGb, offer: "5GB" }]);
  expect(await match("0240000099")).toMatchObject({
    matched: [],
    unsure: [{ offer: "1GB" }, { offer: "5GB" }],
  });
  for (const text of ["0240000099 5", "5gb 0240000099", "0240000099\t\t0\t5120\t0"])
    expect(await match(text), text).toMatchObject({ matched: [{ offer: "5GB" }], unsure: [] });
  succeeded(await remedy("refund", [references[1]]));
  expect(await match("0240000099")).toMatchObject({ matched: [], unsure: [{ offer: "1GB" }] });
  expect((await match("0240000099 5")).unmatched).toMatchObject([{ problem: "It was already refunded." }]);
});

test("failures are refunded once, before completion or after", async () => {
  const opened = await openBatch();
  const { shop, admin, buyer, reference, references, remedy } = opened;
  expect(tally(await atOnce(3, () => remedy("refund", [references[0]])))).toEqual({ ok: 1, wrong_status: 2 });
  expect(succeeded(await completeBatch(shop, admin, reference))).toEqual({ delivered: 2 });
  expect(succeeded(await remedy("refund", references.slice(0, 2)))).toMatchObject({ count: 1, skipped: 1 });
  await opened.pass(60_000);
  expect(await opened.statuses()).toEqual(["rejected", "completed", "completed"]);
  expect(await opened.balanceOf(buyer)).toBe(9500);
  expect((await opened.view()).bundles).toMatchObject([{ receiver: receiverAt(3) }]);
  await opened.expectBalancedBooks();
});

test("a refund is paid only if it comes to the count and the sum that were confirmed", async () => {
  const opened = await openBatch();
  const { shop, admin, buyer, reference, references, remedy, balanceOf } = opened;
  const quote = async () => succeeded(await quoteRefund(shop, admin, reference, references));
  const refund = (confirmed: FailedOrdersRequest["confirmed"]) =>
    remedyFailures(shop, admin, reference, {
      remedy: "refund",
      references,
      confirmed,
      idempotencyKey: "tap",
    });
  const stale = await quote();
  expect(stale).toEqual({ count: 3, totalPesewas: 1500 });
  expect(await quoteRefund(shop, buyer, reference, references)).toMatchObject({ code: "forbidden" });

  succeeded(await remedy("redeliver", [references[0]]));
  expect(await refund(stale)).toMatchObject({
    code: "amount_differs",
    message: expect.stringMatching(
      /confirmed 3 orders, GH₵.15\.00, but it now comes to 2 orders, GH₵.10\.00/,
    ),
  });
  for (const [count, totalPesewas] of [
    [2, 999],
    [1, 1000],
    [2, null],
  ] as const)
    expect(await refund({ count, totalPesewas })).toMatchObject({ code: "amount_differs" });
  expect(await balanceOf(buyer)).toBe(8500);

  const fresh = await quote();
  const taps = [...(await atOnce(2, () => refund(fresh))), await refund(fresh)];
  expect(taps.map(succeeded)).toMatchObject([{ count: 2 }, { count: 2 }, { count: 2 }]);
  expect(await balanceOf(buyer)).toBe(9500);
  expect(await quoteRefund(shop, admin, reference, references)).toMatchObject({ code: "wrong_status" });
  await opened.expectBalancedBooks();
});

test("of two admins who confirm overlapping refunds at once, one pays in full and the other nothing", async () => {
  const { shop, admin, person, buyer, reference, references, balanceOf, expectBalancedBooks } =
    await openBatch();
  const admins = [admin, await person("Admin")];
  const refunds = await atOnce(2, (place) =>
    remedyFailures(shop, admins[place], reference, {
      remedy: "refund",
      references: references.slice(place, place + 2),
      confirmed: { count: 2, totalPesewas: 1000 },
    }),
  );
  expect(tally(refunds)).toEqual({ ok: 1, amount_differs: 1 });
  expect(await balanceOf(buyer)).toBe(9500);
  await expectBalancedBooks();
});

test("staff confirm a refund by its count, and cannot find its sum by guessing", async () => {
  const { shop, person, reference, references } = await openBatch();
  const staff = await person("Admin", { isOrdersOnly: true });
  const refund = (confirmed: FailedOrdersRequest["confirmed"]) =>
    remedyFailures(shop, staff, reference, { remedy: "refund", references, confirmed });
  const quote = succeeded(await quoteRefund(shop, staff, reference, references));
  expect(quote).toEqual({ count: 3, totalPesewas: null });
  expect(await refund({ count: 3, totalPesewas: 1500 })).toMatchObject({
    message: expect.stringContaining("now comes to 3 orders. "),
  });
  expect(succeeded(await refund(quote))).toMatchObject({ count: 3 });
});

test("a redelivery is a new batch with no charge, and a completed order stays completed", async () => {
  const opened = await openBatch();
  const { shop, admin, buyer, reference, references, remedy, view } = opened;
  succeeded(await remedy("redeliver", [references[0]]));
  succeeded(await completeBatch(shop, admin, reference));
  const again = succeeded(await remedy("redeliver", [references[1]])).redeliveredIn;
  expect(await opened.statuses()).toEqual(["processing", "completed", "completed"]);
  expect((await view(again)).bundles).toMatchObject([{ receiver: receiverAt(2) }]);
  expect(await remedy("refund", references.slice(0, 2))).toMatchObject({ code: "wrong_status" });
  const refund = () => refundOrder(shop, admin, references[1], { reason: "Never came" });
  expect(await refund()).toMatchObject({ code: "may_still_deliver" });
  expect(succeeded(await completeBatch(shop, admin, again))).toEqual({ delivered: 1 });
  expect(await opened.balanceOf(buyer)).toBe(8500);
  succeeded(await refund());
  await opened.expectBalancedBooks();
});

test.each([
  ["completed", { delivered: 3, waiting: 0, failed: 0 }],
  ["refunded", { delivered: 2, waiting: 0, failed: 1 }],
])("a completed order is on its way at every door until its redelivery is %s", async (end, after) => {
  const { shop, admin, buyer, reference, references, remedy, news, expectBalancedBooks } = await openBatch();
  const [first] = references;
  const counts = async () => succeeded(await getLotSummary(shop, buyer, first)).counts;
  const json = async () => (await buyer.api.get(`/order/${first}`)).body;
  succeeded(await completeBatch(shop, admin, reference));
  const again = succeeded(await remedy("redeliver", [first])).redeliveredIn;

  expect(news.at(-1)).toMatchObject({ records: [{ reference: first, isRedelivering: true }] });
  expect(await counts()).toEqual({ delivered: 2, waiting: 1, failed: 0 });
  expect(lotText(succeeded(await getLotRows(shop, buyer, first)))).toContain(
    "0240000001 MTN 1GB: On the way",
  );
  expect(await json()).toMatchObject({ status: "completed", redelivering: true });

  if (end === "completed") succeeded(await completeBatch(shop, admin, again));
  else succeeded(await remedyFailures(shop, admin, again, { remedy: "refund", references: [first] }));
  expect(await counts()).toEqual(after);
  expect(await json()).toMatchObject({ redelivering: false });
  await expectBalancedBooks();
});

test("a released batch gives its orders back once, and has no more say over them", async () => {
  const opened = await openBatch();
  const { shop, admin, buyer, reference, references, remedy, view, sandbox } = opened;
  succeeded(await moveOrder(shop, admin, references[0], { status: "completed", force: true }));
  succeeded(await setRoute(shop, admin, "MTN", ["datamart"]));
  expect(await releaseBatch(shop, buyer, reference)).toMatchObject({ code: "forbidden" });
  const twice = await atOnce(2, () => releaseBatch(shop, admin, reference, "key"));
  expect(twice.map(succeeded)).toEqual([{ released: 2 }, { released: 2 }]);
  await opened.runJobs();
  await opened.pass(60_000);
  expect(sandbox.datamart.bought.map(({ receiver }) => receiver).sort()).toEqual([2, 3].map(receiverAt));
  expect(await view()).toMatchObject({ bundles: [], counts: { released: 3 }, canRelease: false });
  const late = [await completeBatch(shop, admin, reference), await remedy("refund", references)];
  expect(tally(late)).toEqual({ wrong_status: 2 });
  succeeded(await refundOrder(shop, admin, references[0], { reason: "Never came" }));
  await opened.expectBalancedBooks();
});

test("a released order that its supplier has after all goes back to that supplier", async () => {
  const t = await openDelivery();
  const { shop, admin } = t;
  t.supplier.holdsDeliveries = true;
  const order = await t.send();
  const attempt = `${order.reference}-1`;
  await recordReport(shop, attempt, { source: "admin", outcome: "not_bought", reply: "" });
  const batch = succeeded(await takeBatch(shop, admin, { network: "MTN" }));
  await recordReport(shop, attempt, { source: "webhook", outcome: "accepted", reply: "" });
  succeeded(await releaseBatch(shop, admin, batch.reference));
  const rejection = await moveOrder(shop, admin, order.reference, { status: "rejected" });
  expect(rejection).toMatchObject({ code: "may_still_deliver" });
  await recordReport(shop, attempt, { source: "webhook", outcome: "delivered", reply: "" });
  expect([(await t.current(order)).status, await t.causes()]).toEqual(["completed", []]);
  await t.expectBalancedBooks();
});

test("a batch that shows signs of having been sent on is not released", async () => {
  const { shop, admin, reference, references, remedy } = await openBatch();
  const again = succeeded(await remedy("redeliver", [references[0]])).redeliveredIn;
  expect(await releaseBatch(shop, admin, reference)).toMatchObject({ code: "may_still_deliver" });
  expect(await releaseBatch(shop, admin, again)).toMatchObject({ code: "wrong_status" });
});

test("a release racing a completion gives the batch one end", async () => {
  const { shop, admin, reference, statuses, expectBalancedBooks } = await openBatch();
  const ends = await Promise.all([
    releaseBatch(shop, admin, reference),
    completeBatch(shop, admin, reference),
  ]);
  expect(tally(ends)).toEqual({ ok: 1, wrong_status: 1 });
  expect(await statuses()).toEqual(Array(3).fill(ends[0].ok ? "processing" : "completed"));
  await expectBalancedBooks();
});

test("a batch no longer lists an order that a person took after a restore", async () => {
  const { shop, admin, references, view } = await openBatch();
  await holdOpenOrders(shop);
  succeeded(await settleRestored(shop, admin, references, "not_sent"));
  succeeded(await takeByHand(shop, admin, references));
  expect(await view()).toMatchObject({ bundles: [], counts: { withdrawn: 3 } });
});

test("a refund racing a redelivery and a completion gives the order one remedy", async () => {
  const opened = await openBatch();
  const { shop, admin, buyer, reference, references, remedy } = opened;
  const [refund, redelivery] = await Promise.all([
    remedy("refund", [references[0]]),
    remedy("redeliver", [references[0]]),
    completeBatch(shop, admin, reference),
  ]);
  expect(tally([refund, redelivery])).toEqual({ ok: 1, wrong_status: 1 });
  expect(await opened.balanceOf(buyer)).toBe(refund.ok ? 9000 : 8500);
  await opened.expectBalancedBooks();
});

test("a refund that its request could not pay is paid by the job", async () => {
  const { shop, admin, buyer, reference, references, view, sql, pass, balanceOf, expectBalancedBooks } =
    await openBatch();
  const broken = { ...shop, wallets: { run: () => Promise.reject(new Error("No wallet")) } };
  succeeded(await remedyFailures(broken, admin, reference, { remedy: "refund", references }));
  expect((await view()).counts).toMatchObject({ refunding: 3, out: 0 });
  const [{ id }] = await sql(
    "update jobs set status = 'dead', problem = 'x' where kind = 'refund_batch' returning id",
  );
  const job = { kind: "job_dead", subjects: [String(id)] } as const;
  expect(await applyRemedy(shop, admin, { ...job, remedy: "discard" })).toMatchObject({
    code: "wrong_status",
  });
  succeeded(await applyRemedy(shop, admin, { ...job, remedy: "run_again" }));
  await pass(60_000);
  expect(await balanceOf(buyer)).toBe(10_000);
  await expectBalancedBooks();
});

test("past 200 buyers, telling them and refunding them go on as jobs", { tags: ["long"] }, async () => {
  const { shop, admin, person, buy, database, news, sql, clock, runJobs, expectBalancedBooks } =
    await openShopWithServices();
  for (let place = 0; place < 201; place++) await buy(await person("Customer", { cedis: 5 }));
  const { reference } = succeeded(await takeBatch(shop, admin, { network: "MTN" }));
  await sql("delete from jobs");
  const runShopJobs = async () => {
    clock.now += 1000;
    await runJobs(["shop"]);
  };
  news.length = 0;
  expect((await database.measure(() => completeBatch(shop, admin, reference))).calls).toBe(4);
  expect(news).toHaveLength(200);
  await runShopJobs();
  expect(news).toHaveLength(201);

  const references = (await sql("select reference from orders")).map((row) => String(row.reference));
  succeeded(await remedyFailures(shop, admin, reference, { remedy: "refund", references }));
  for (const refunded of [0, 200, 201]) {
    expect(succeeded(await getBatch(shop, admin, reference)).counts.refunded).toBe(refunded);
    await runShopJobs();
  }
  await expectBalancedBooks();
});

test("the largest batch takes the oldest 2,000 orders in four calls, and completes in four", {
  timeout: 120_000,
}, async () => {
  const { shop, admin, person, buy, database, expectBalancedBooks } = await openShopWithServices();
  const buyer = await person("Customer", { cedis: 10_005 });
  succeeded(await placeOrders(shop, buyer, { lines: linesOf(2000) }));
  await buy(buyer);
  const taking = await database.measure(() => takeBatch(shop, admin, { network: "MTN" }));
  const { waiting, open } = succeeded(await countBatchable(shop, admin));
  expect({ waiting, open }).toMatchObject({ waiting: [{ byHand: 1 }], open: [{ size: 2000 }] });
  const completing = await database.measure(() => completeBatch(shop, admin, open[0].reference));
  expect([taking.calls, completing.calls]).toEqual([4, 4]);
  expect(Math.max(taking.largestValueBytes, completing.largestValueBytes)).toBeLessThan(2_000_000);
  await expectBalancedBooks();
});

test("staff work a batch without being given a price or a cost", async () => {
  const { shop, person, reference, references } = await openBatch();
  const staff = await person("Admin", { isOrdersOnly: true });
  const answers = [
    await listBatches(shop, staff, { size: 20 }),
    await matchFailures(shop, staff, reference, receiverAt(1)),
    await remedyFailures(shop, staff, reference, { remedy: "refund", references: references.slice(0, 1) }),
    await getBatch(shop, staff, reference),
    await completeBatch(shop, staff, reference),
  ];
  expect(answers.map(({ ok }) => ok)).not.toContain(false);
  expect(JSON.stringify(answers)).toContain(references[0]);
  expect(JSON.stringify(answers)).not.toMatch(/pesewas|price|cost|GH₵/i);
});
