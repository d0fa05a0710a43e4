import { describe, expect, onTestFinished, test, vi } from "vitest";
import { postNotice } from "#domain/messaging/telegram";
import { setNotice, setTelegramChannel } from "#domain/people/shop-settings";
import { checkOutOrder, findPurchase } from "#domain/selling/checkout";
import { moveOrder } from "#domain/selling/orders";
import { maxUnpaidInHour, slotMs } from "#internal/selling/checkout/limits";
import { openShopWithServices } from "#tests/open-services";
import { oneGb } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";

async function open() {
  const opened = await openShopWithServices();
  const buyer = await opened.person("Customer", { cedis: 20 });
  return {
    ...opened,
    buyer,
    paystack: opened.sandbox.paystack,
    send: async (path, key = "key", body = oneGb) =>
      (await buyer.api.post(path, body, { "Idempotency-Key": key })).body,
    countOrders: async () => (await opened.sql("select id from orders")).length,
  };
}

describe("one key buys once, whichever way it is paid", () => {
  test("a link that is paid after the wallet only credits the wallet", async () => {
    const { shop, buyer, send, paystack, countOrders, balanceOf, expectBalancedBooks } = await open();
    expect(await findPurchase(shop, buyer, "key")).toEqual({ orders: [], checkout: null });
    const { reference } = await send("/order/checkout");
    expect(await findPurchase(shop, buyer, "key")).toMatchObject({ checkout: { reference } });
    const { _id } = await send("/order/create");
    await paystack.pay(reference);

    expect((await buyer.api.get(`/payment/${reference}`)).body).toMatchObject({
      status: "paid",
      orderReference: null,
      problem: "You had already paid for this in another way.",
    });
    expect([await countOrders(), await balanceOf(buyer)]).toEqual([1, 2000]);
    expect(await findPurchase(shop, buyer, "key")).toMatchObject({ orders: [{ reference: _id }] });
    await expectBalancedBooks();
  });

  test("the wallet answers with the order that the link bought, and refuses another", async () => {
    const { shop, buyer, person, send, paystack, countOrders, balanceOf } = await open();
    await paystack.pay((await send("/order/checkout")).reference);
    const { orderReference } = await send("/order/checkout");

    expect(await send("/order/create")).toMatchObject({ _id: orderReference });
    expect(await send("/order/create", "key", { ...oneGb, offer: "2GB" })).toMatchObject({
      code: "key_reused",
    });
    expect([await countOrders(), await balanceOf(buyer)]).toEqual([1, 2000]);
    expect(await findPurchase(shop, buyer, "key")).toMatchObject({ orders: [{ reference: orderReference }] });
    expect(await findPurchase(shop, await person(), "key")).toEqual({ orders: [], checkout: null });
  });

  test("a link and the wallet that pay together buy one order", async () => {
    const { buyer, send, paystack, countOrders, balanceOf, expectBalancedBooks } = await open();
    const keys = ["a", "b", "c", "d"];
    const links = await Promise.all(keys.map((key) => send("/order/checkout", key)));
    await Promise.all([
      ...links.map(({ reference }) => paystack.pay(reference)),
      ...keys.map((key) => send("/order/create", key)),
    ]);
    expect([await countOrders(), await balanceOf(buyer)]).toEqual([4, 2000]);
    await expectBalancedBooks();
  });
});

test("a key that posted one notice is refused for another", async () => {
  const { shop, admin, sql } = await open();
  succeeded(await setTelegramChannel(shop, admin, "cedi_news"));
  succeeded(await setNotice(shop, admin, "MTN is slow"));
  succeeded(await postNotice(shop, admin, "key"));
  succeeded(await setNotice(shop, admin, "MTN is back"));
  expect(await postNotice(shop, admin, "key")).toMatchObject({ code: "key_reused" });

  await sql("update command_keys set fingerprint = 'post_notice' where key = 'key'"); // As 0.1.0 stored it.
  succeeded(await postNotice(shop, admin, "key"));
  expect(await sql("select id from jobs where kind = 'post_notice'")).toHaveLength(1);
});

test("a move that changes nothing leaves its key free", async () => {
  const { shop, admin, buyer, buy } = await open();
  const { reference } = await buy(buyer);
  const move = (status) => moveOrder(shop, admin, reference, { status, idempotencyKey: "key" });
  expect(await move("completed")).toMatchObject({ ok: false });
  expect(succeeded(await move("processing")).status).toBe("processing");
  expect(await move("completed")).toMatchObject({ code: "key_reused" });
});

describe("the limit on checkouts comes before the call to Paystack", () => {
  test("however many start together", async () => {
    const { shop, buyer, calls } = await open();
    const started = await atOnce(200, () => checkOutOrder(shop, buyer, { line: oneGb }));
    expect(tally(started)).toEqual({ ok: maxUnpaidInHour, too_many_attempts: 200 - maxUnpaidInHour });
    expect(calls).toHaveLength(maxUnpaidInHour);
    expect((await buyer.api.post("/recharge/checkout", { amount: 50 })).status).toBe(429);
  });

  test("and starts that fail count for a minute only", async () => {
    const { shop, clock, buyer, paystack } = await open();
    const start = () => checkOutOrder(shop, buyer, { line: oneGb });
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    paystack.faults.set("down");
    expect(tally(await atOnce(maxUnpaidInHour + 1, start))).toEqual({
      card_unavailable: maxUnpaidInHour,
      too_many_attempts: 1,
    });
    paystack.faults.clear();
    clock.now += slotMs;
    succeeded(await start());
  });
});
