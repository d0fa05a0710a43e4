import { expect, test } from "vitest";
import { exportLotResult, exportOwnOrders } from "#domain/office/exports";
import { openShop } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { lotText, orderText } from "#values/share-text";
import { cancelOrder } from "./cancel-order";
import { getLotRows } from "./lot";
import { moveOrder } from "./move-orders";
import { getOrderDetails } from "./receipt";
import { refundOrder } from "./refund-order";

test("a buyer cancels their own untaken order once, and nobody else's", async () => {
  const { admin, person, buy, sql, balanceOf, expectBalancedBooks } = await openShop();
  const buyer = await person("Customer", { cedis: 10 });
  const [free, held] = [await buy(buyer), await buy(buyer)];
  await sql("update orders set holder_kind = 'supplier' where id = ?", held.id);
  const path = `/order/cancel/${free.reference}`;
  const cancel = () => buyer.api.post(path, undefined, { "Idempotency-Key": "tap" });

  for (const other of [await person(), admin]) expect((await other.api.post(path)).status).toBe(404);
  for (const reply of [await cancel(), await cancel()]) {
    expect(reply.body.order).toMatchObject({ status: "rejected", refunded: true });
  }
  expect((await buyer.api.post(path)).status).toBe(409);
  expect((await buyer.api.post(`/order/cancel/${held.reference}`)).body.message).toContain("being sent");
  expect(await balanceOf(buyer)).toBe(500);
  await expectBalancedBooks();
});

test("a cancelled order reads as cancelled, and one that an admin rejected never does", async () => {
  const { shop, admin, person, buy } = await openShop();
  const buyer = await person("Customer", { cedis: 10 });
  const [own, other] = [await buy(buyer), await buy(buyer)];
  const cancelled = succeeded(await cancelOrder(shop, buyer, own.reference));
  await moveOrder(shop, admin, other.reference, { status: "rejected", reason: cancelled.reason });

  expect((await buyer.api.get("/order/allorders")).body).toMatchObject([
    { reference: other.reference, status: "rejected", cancelled: false },
    { reference: own.reference, status: "rejected", cancelled: true },
  ]);
  expect(orderText(cancelled)).toContain("Status: Cancelled");
  expect(lotText(succeeded(await getLotRows(shop, buyer, own.lot)))).toContain(": Cancelled");
  expect(lotText(succeeded(await getLotRows(shop, buyer, other.lot)))).toContain(": Not delivered");
  const history = await new Response(succeeded(await exportOwnOrders(shop, buyer, "csv")).body).text();
  expect(history).toContain(`,cancelled,${own.reference}`);
  expect(history).toContain(`,rejected,${other.reference}`);
  const result = succeeded(await exportLotResult(shop, buyer, "csv", own.lot));
  expect(await new Response(result.body).text()).toContain(`,Cancelled,${own.reference}`);
  const tooLate = { message: "This order is already cancelled." };
  expect(await cancelOrder(shop, buyer, own.reference)).toMatchObject(tooLate);
  expect(await moveOrder(shop, admin, own.reference, { status: "processing" })).toMatchObject(tooLate);
});

test("a cancel racing Process ends one way, and is refunded only if it won", async () => {
  const { shop, admin, person, buy, balanceOf, expectBalancedBooks } = await openShop();
  const winners = new Set<string>();

  for (let headStart = -4; headStart <= 4; headStart++) {
    const buyer = await person("Customer", { cedis: 5 });
    const { reference } = await buy(buyer);
    const after = async (trips: number) => {
      for (let trip = 0; trip < trips; trip++) await balanceOf(buyer);
    };
    const [cancelled, processed] = await Promise.all([
      after(-headStart).then(() => cancelOrder(shop, buyer, reference)),
      after(headStart).then(() => moveOrder(shop, admin, reference, { status: "processing" })),
    ]);

    expect(tally([cancelled, processed])).toEqual({ ok: 1, wrong_status: 1 });
    expect(await balanceOf(buyer)).toBe(cancelled.ok ? 500 : 0);
    winners.add(cancelled.ok ? "buyer" : "admin");
  }
  expect(winners.size).toBe(2);
  await expectBalancedBooks();
});

test("only a completed order is refunded, by an admin, with a reason, once", async () => {
  const { shop, admin, person, buy, balanceOf, expectBalancedBooks } = await openShop({ objects: true });
  const buyer = await person("Customer", { cedis: 5 });
  const { reference } = await buy(buyer);
  const reason = "Never arrived";
  expect((await admin.api.post(`/order/refund/${reference}`, { reason })).status).toBe(409);
  for (const status of ["processing", "completed"] as const)
    await moveOrder(shop, admin, reference, { status });
  expect(await refundOrder(shop, buyer, reference, { reason })).toMatchObject({ code: "forbidden" });
  expect(await refundOrder(shop, admin, reference, { reason: " " })).toMatchObject({ field: "reason" });

  const results = await atOnce(10, () => refundOrder(shop, admin, reference, { reason }));

  expect(tally(results)).toEqual({ ok: 1, wrong_status: 9 });
  expect(await balanceOf(buyer)).toBe(500);
  const { order, timeline } = succeeded(await getOrderDetails(shop, admin, reference));
  expect(order).toMatchObject({ status: "completed", isRefunded: true, reason });
  expect(timeline.at(0)).toMatchObject({ kind: "placed", actor: buyer.username });
  expect(timeline.at(-1)).toMatchObject({ kind: "refunded", actor: admin.username, note: reason });
  await expectBalancedBooks();
});
