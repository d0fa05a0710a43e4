import { expect, test } from "vitest";
import { checkOutOrder } from "#domain/selling/checkout";
import { previewList } from "#domain/selling/order-lists";
import { placeOrders } from "#domain/selling/orders";
import { openCards } from "#tests/open-cards";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { buyingFrozen, setBuyingFrozen } from "./freeze";

async function openFreezing() {
  const t = await openCards();
  await t.fund(t.buyer, 100);
  const freeze = async (isFrozen = true) =>
    succeeded(await setBuyingFrozen(t.shop, t.admin, t.buyer.id, isFrozen, "Suspected fraud"));
  return { ...t, freeze };
}

test("a frozen user is refused in the same words at every door, can top up, and buys again once it is lifted", async () => {
  const { shop, buyer, freeze, chatOf, sql, ...t } = await openFreezing();
  const chat = await chatOf(buyer);
  const askedBefore = await chat.send("0240000011 1gb");
  const frozen = await freeze();

  // `buyer` was read before the freeze, as it is for a request that races one.
  expect(await placeOrders(shop, buyer, { lines: [oneGb] })).toEqual(buyingFrozen);
  expect(await checkOutOrder(shop, frozen, { line: oneGb })).toEqual(buyingFrozen);
  expect(await previewList(shop, frozen, "0240000011 1gb", null)).toEqual(buyingFrozen);
  for (const [path, body] of [
    ["/order/preview", oneGb],
    ["/order/create", oneGb],
    ["/order/checkout", oneGb],
    ["/order/bulk", { rows: [oneGb] }],
  ] as const) {
    const answer = await buyer.api.post(path, body);
    expect([path, answer.status, answer.body.message]).toEqual([path, 403, buyingFrozen.message]);
  }
  expect((await chat.tap("Confirm", askedBefore)).text).toContain(buyingFrozen.message);
  for (const text of ["0240000012 1gb", "0240000013 1gb\n0240000014 2gb", "/balance"]) {
    expect((await chat.send(text)).text).toContain(buyingFrozen.message);
  }
  expect(await sql("select id from orders")).toEqual([]);

  await t.paidTopUp();
  await freeze(false);
  await t.buy(buyer);
  expect(await t.balanceOf(buyer)).toBe(29_500);
  await t.expectBalancedBooks();
});

test("a checkout that is paid after the freeze buys nothing, and its money goes to the wallet", async () => {
  const { buyer, freeze, paystack, sql, ...t } = await openFreezing();
  const reference = await t.checkOut();
  await freeze();

  await paystack.pay(reference);

  expect(await sql("select id from orders")).toEqual([]);
  expect((await t.file(reference)).payment.problem).toContain("paused buying");
  expect(await t.balanceOf(buyer)).toBeGreaterThanOrEqual(10_500);
  await t.expectBalancedBooks();
});
