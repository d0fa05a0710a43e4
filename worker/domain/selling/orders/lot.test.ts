import { expect, test } from "vitest";
import { listAllOrders } from "#domain/office/order-search";
import { getPriceList } from "#domain/selling/catalog";
import { openLot } from "#tests/open-lot";
import { succeeded } from "#tests/results";
import { lotText, orderText, priceListText } from "#values/share-text";
import { getLot, getLotRows } from "./lot";
import { moveOrders } from "./move-orders";
import { previewLotMove } from "./preview-move";
import { refundOrder } from "./refund-order";

test("a lot counts what arrived, and an order refunded after completion did not", async () => {
  const { shop, admin, buyer, lot, references, expectBalancedBooks } = await openLot(5);
  await moveOrders(shop, admin, references.slice(0, 3), { status: "processing" });
  await moveOrders(shop, admin, references.slice(0, 2), { status: "completed" });
  await moveOrders(shop, admin, [references[4]], { status: "rejected", reason: "4.50 returned" });
  succeeded(await refundOrder(shop, admin, references[1], { reason: "Never arrived" }));

  const { summary, page } = succeeded(await getLot(shop, buyer, lot.toLowerCase(), { outcome: "failed" }));
  expect(summary).toMatchObject({ lot, size: 5, paidPesewas: 2250, refundedPesewas: 900 });
  expect(summary.counts).toEqual({ delivered: 1, waiting: 2, failed: 2 });
  expect(page.rows.map((row) => row.reference)).toEqual([references[1], references[4]]);
  expect(lotText(succeeded(await getLotRows(shop, buyer, lot))).split("\n")).toEqual([
    "1 of 5 delivered",
    "",
    "0240000000 MTN 1GB: Delivered",
    "0240000001 MTN 1GB: Not delivered",
    "0240000002 MTN 1GB: On the way",
    "0240000003 MTN 1GB: On the way",
    "0240000004 MTN 1GB: Not delivered",
  ]);
  await expectBalancedBooks();
});

test("a lot's pages keep the list's order, forwards and back", async () => {
  const { shop, buyer, lot, references } = await openLot(60);
  const at = async (cursor?: string) => succeeded(await getLot(shop, buyer, lot, { cursor })).page;
  const first = await at();
  const second = await at(first.next);
  const third = await at(second.next);
  expect([first, second, third].flatMap(({ rows }) => rows.map((row) => row.reference))).toEqual(references);
  expect([first.previous, third.next]).toEqual([null, null]);
  expect(await at(third.previous)).toEqual(second);
  expect(await at(second.previous)).toEqual(first);
  expect(await getLot(shop, buyer, lot, { cursor: "page-2" })).toMatchObject({ field: "cursor" });
});

test("someone else's lot is not found, and only an admin may move one", async () => {
  const { shop, person, buyer, lot } = await openLot(2);
  const stranger = await person("Agent");
  expect(await getLot(shop, stranger, lot)).toMatchObject({ code: "not_found" });
  expect(await getLotRows(shop, stranger, lot)).toMatchObject({ code: "not_found" });
  expect(await previewLotMove(shop, buyer, lot, "rejected")).toMatchObject({ code: "forbidden" });
});

test("a reload of a 2,000-row lot is one call and a few kilobytes", async () => {
  const { shop, buyer, lot, database } = await openLot(2000);
  const usage = await database.measure(async () => {
    expect(JSON.stringify(succeeded(await getLot(shop, buyer, lot))).length).toBeLessThan(5000);
  });
  expect(usage.calls).toBe(1);
  expect(usage.rowsRead).toBeLessThan(4200);
});

test("an admin lists one lot and moves it 200 at a time, past what a supplier holds", async () => {
  const { shop, admin, buyer, buy, lot, references, sql } = await openLot(205);
  await buy(buyer);
  await sql("update orders set holder_kind = 'supplier', holder_id = 'x' where reference = ?", references[0]);
  const next = async () =>
    succeeded(await previewLotMove(shop, admin, lot, "processing")).movable.map((order) => order.reference);
  expect(await next()).toEqual(references.slice(1, 201));
  succeeded(await moveOrders(shop, admin, await next(), { status: "processing" }));
  expect(await next()).toEqual(references.slice(201));
  const { rows } = succeeded(await listAllOrders(shop, admin, { size: 50, lot, status: "pending" }));
  expect(rows.map((order) => order.reference).reverse()).toEqual([references[0], ...references.slice(201)]);
});

test("a shared order has no price, and a shared price list only what is in stock", async () => {
  const { shop, buyer, buy } = await openLot(1);
  const order = await buy(buyer);
  expect(orderText(order)).toBe(
    `MTN 1GB for 0240000099\nStatus: On the way\nReference: ${order.reference}\nOrdered: 04/03/2026 10:00`,
  );
  const products = (await getPriceList(shop, buyer)).map((product) =>
    product.network === "Telecel" ? { ...product, status: "out of stock" } : product,
  );
  const text = priceListText("Prices", products);
  expect(text).toContain("MTN\n500MB: GH₵\u00a02.50\n1GB: GH₵\u00a04.50\n");
  expect(text).not.toContain("Telecel");
});
