import { describe, expect, test } from "vitest";
import { listStatement } from "#domain/money/wallet";
import { getSummary } from "#domain/office/reports";
import { openShopWithServices } from "#tests/open-services";
import { oneGb, openShop } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { withCardFee } from "#values/card-fee";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { creditMismatch, reversePayment } from "./correct-payment";
import { returnFromCheckout } from "./follow-payment";
import { maxChecksInMinute, maxUnpaidInHour } from "./limits";
import { getOwnPayment } from "./own-payments";
import { dismissPayment, listPayments, verifyAgain } from "./review-payments";
import { checkOutOrder, checkOutTopUp } from "./start-checkout";

async function open() {
  const opened = await openShopWithServices();
  const { shop, sql } = opened;
  const buyer = await opened.person();
  return {
    ...opened,
    buyer,
    paystack: opened.sandbox.paystack,
    checkOut: async () => succeeded(await checkOutOrder(shop, buyer, { line: oneGb })).reference,
    topUp: async (amount: number) => succeeded(await checkOutTopUp(shop, buyer, { amount })).reference,
    shown: async (reference: string) => succeeded(await getOwnPayment(shop, buyer, reference)),
    orders: () => sql("select price_pesewas from orders"),
    incidents: () => sql("select cause, subject from concerns order by id"),
  };
}

describe("a checkout", () => {
  test("adds 3%, rounded half up", () => {
    expect([7050, 500, 16, 17, 50].map((price) => withCardFee(price, 300))).toEqual([7262, 515, 16, 18, 52]);
  });

  test("is one checkout under one key, and buys nothing until it is paid", async () => {
    const { buyer, orders } = await open();
    const key = { "Idempotency-Key": "one" };
    const answers = await atOnce(4, () => buyer.api.post("/order/checkout", oneGb, key));
    expect(answers[0].body).toMatchObject({ amount: 5.15, fee: 0.15, status: "open" });
    expect(new Set(answers.map(({ body }) => body.authorizationUrl)).size).toBe(1);
    const other = await buyer.api.post("/order/checkout", { ...oneGb, offer: "2GB" }, key);
    expect(other.body.code).toBe("key_reused");
    const stale = await buyer.api.post("/order/checkout", { ...oneGb, totalAmount: 4 });
    expect(stale.body.code).toBe("price_changed");
    expect(await orders()).toEqual([]);
  });

  test("is refused under a key that the wallet has paid, and not under one that it refused", async () => {
    const { person } = await open();
    const { api } = await person("Customer", { cedis: 5 });
    const send = (path, key) => api.post(path, oneGb, { "Idempotency-Key": key });
    expect((await send("/order/create", "paid")).body.status).toBe("pending");
    expect(await send("/order/checkout", "paid")).toMatchObject({
      status: 409,
      body: { code: "key_reused" },
    });
    expect((await send("/order/create", "short")).body.code).toBe("insufficient_balance");
    expect((await send("/order/checkout", "short")).body.status).toBe("open");
  });

  test("survives a lost reply and a refused e-mail address", async () => {
    const { shop, buyer, paystack } = await open();
    paystack.faults.set("drop", 1);
    const { reference } = succeeded(
      await checkOutOrder(shop, { ...buyer, email: "a@b.invalid" }, { line: oneGb }),
    );
    expect(paystack.transactions.get(reference)?.email).toBe(`payer-${buyer.id}@example.com`);
  });

  test("is refused when Paystack is down, or the shop has no key", async () => {
    const { buyer, paystack } = await open();
    paystack.faults.set("down");
    expect((await buyer.api.post("/order/checkout", oneGb)).body.code).toBe("card_unavailable");
    const keyless = await (await openShop({ ports: { services: [] } })).person();
    expect((await keyless.api.post("/order/checkout", oneGb)).body.code).toBe("card_not_offered");
  });

  test("keeps AFA details sealed, and hands them to the order", async () => {
    const { buyer, admin, paystack, sql, calls } = await open();
    const items = {
      name: "Ama Owusu",
      phone: "0240000011",
      card: "GHA-123456789-0",
      dob: "1990-03-25",
      location: "Ho",
    };
    const [{ offer }] = (await buyer.api.get("/product")).body.find(({ network }) =>
      /AFA/.test(network),
    ).packages;
    const { reference } = (
      await buyer.api.post("/order/checkout", { network: "AFA Registration", offer, items })
    ).body;
    expect(JSON.stringify([await sql("select * from payments"), calls])).not.toMatch(/123456789|1990-03/);
    await paystack.pay(reference);
    const { orderReference } = (await buyer.api.get(`/payment/${reference}`)).body;
    expect((await admin.api.post(`/order/afa-details/${orderReference}`)).body).toEqual(items);
    expect(await sql("select line from payments")).toEqual([{ line: null }]);
  });

  test("is seen and corrected by nobody else", async () => {
    const { shop, person, checkOut } = await open();
    const [reference, other] = [await checkOut(), await person()];
    expect((await other.api.get(`/payment/${reference}`)).status).toBe(404);
    const tries = await Promise.all([
      reversePayment(shop, other, { reference, amount: 1 }),
      creditMismatch(shop, other, { reference, amount: 1 }),
      dismissPayment(shop, other, reference),
      verifyAgain(shop, other, reference),
      listPayments(shop, other, { size: 10 }),
    ]);
    expect(tally(tries)).toEqual({ forbidden: 5 });
  });
});

describe("settling", () => {
  test("a webhook that is unsigned, wrongly signed or has no reference touches no order", async () => {
    const { api, paystack, checkOut, orders } = await open();
    const reference = await checkOut();
    await paystack.pay(reference, { quietly: true });
    const body = { event: "charge.success", data: { reference } };
    for (const headers of [{}, { "x-paystack-signature": "0".repeat(128) }]) {
      expect((await api.post("/webhooks/paystack", body, headers)).status).toBe(401);
    }
    for (const data of [{ reference: null }, { reference: "" }, {}]) {
      expect(await paystack.send("charge.success", data)).toBe(200);
    }
    expect(await orders()).toEqual([]);
    await paystack.send("charge.success", { reference });
    expect(await orders()).toHaveLength(1);
  });

  test("a signed webhook that Paystack does not confirm buys nothing until it does", async () => {
    const { paystack, checkOut, orders, pass } = await open();
    const reference = await checkOut();
    await pass(4 * dayMs);
    await paystack.send("charge.success", { reference, amount: 515, status: "success" });
    expect(await orders()).toEqual([]);
    await paystack.pay(reference, { quietly: true });
    await pass(minuteMs);
    expect(await orders()).toHaveLength(1);
  });

  test("return, webhook and sweep race to one order, or one credit", async () => {
    const { shop, buyer, paystack, checkOut, topUp, orders, pass, balanceOf, expectBalancedBooks } =
      await open();
    const references = [await checkOut(), await topUp(70.5)];
    for (const reference of references) await paystack.pay(reference, { quietly: true });
    paystack.faults.set("repeat");
    await Promise.all([
      pass(minuteMs),
      ...references.flatMap((reference) => [
        paystack.pay(reference),
        atOnce(5, () => returnFromCheckout(shop, null, reference)),
      ]),
    ]);
    expect(await orders()).toEqual([{ price_pesewas: 500 }]);
    expect(await balanceOf(buyer)).toBe(7050);
    await expectBalancedBooks();
  });

  test.each([{ amount: 200 }, { currency: "NGN" }])(
    "a payment of %o buys nothing, and an admin sees it",
    async (how) => {
      const {
        shop,
        admin,
        buyer,
        paystack,
        checkOut,
        sql,
        orders,
        incidents,
        balanceOf,
        expectBalancedBooks,
      } = await open();
      const reference = await checkOut();
      await sql("update payments set price_pesewas = 19612, fee_pesewas = 588");
      await paystack.pay(reference, { amount: 20_200, ...how });
      expect(await incidents()).toEqual([{ cause: "payment_mismatch", subject: reference }]);
      expect(await balanceOf(buyer)).toBe(0);

      const credits = await atOnce(3, () => creditMismatch(shop, admin, { reference, amount: 2 }));
      expect(tally(credits)).toEqual({ ok: 1, wrong_status: 2 });
      expect([await balanceOf(buyer), await orders(), await incidents()]).toEqual([200, [], []]);
      await expectBalancedBooks();
    },
  );

  test("an overpayment is settled, and an admin hears of the rest", async () => {
    const { paystack, checkOut, orders, incidents } = await open();
    const [withPaystacksFee, over] = [await checkOut(), await checkOut()];
    await paystack.pay(withPaystacksFee, { amount: 526 });
    await paystack.pay(over, { amount: 5000 });
    expect(await orders()).toHaveLength(2);
    expect(await incidents()).toEqual([{ cause: "payment_mismatch", subject: over }]);
  });

  test("a payer who fails, pays and closes the browser gets the order at the stored price", async () => {
    const { paystack, checkOut, shown, sql, orders, pass, expectBalancedBooks } = await open();
    const reference = await checkOut();
    paystack.fail(reference);
    await pass(minuteMs);
    expect(await shown(reference)).toMatchObject({ status: "open", progress: "failed" });
    await sql("update packages set price_customer_pesewas = 900");
    await paystack.pay(reference, { quietly: true });
    await pass(minuteMs);
    expect(await orders()).toEqual([{ price_pesewas: 500 }]);
    await expectBalancedBooks();
  });

  test("a payment a day late, for a product out of stock, goes to the wallet and says why", async () => {
    const { buyer, paystack, checkOut, shown, sql, orders, pass, balanceOf, expectBalancedBooks } =
      await open();
    const reference = await checkOut();
    await pass(dayMs, 3);
    await sql("update products set status = 'out of stock'");
    await paystack.pay(reference, { quietly: true });
    await pass(dayMs / 4);
    expect(await shown(reference)).toMatchObject({ status: "paid", problem: "MTN is out of stock." });
    expect([await balanceOf(buyer), await orders()]).toEqual([500, []]);
    await expectBalancedBooks();
  });

  test("the sweep backs off, and stops after three days", async () => {
    const { calls, checkOut, pass } = await open();
    const checks = (): number => calls.filter(({ url }) => url.includes("/verify/")).length;
    await checkOut();
    await pass(20 * minuteMs, 20);
    expect(checks()).toBe(7);
    await pass(3 * dayMs);
    await pass(2 * dayMs, 4);
    expect(checks()).toBe(8);
  });
});

describe("money that goes back", () => {
  test("a dispute and a refund each reach the admin once, and move no money", async () => {
    const { shop, admin, buyer, paystack, topUp, incidents, balanceOf } = await open();
    const reference = await topUp(50);
    await paystack.pay(reference);
    await paystack.dispute(reference);
    await paystack.refund(reference);
    expect((await incidents()).map(({ cause }) => cause)).toEqual(["payment_disputed", "payment_refunded"]);
    succeeded(await dismissPayment(shop, admin, reference));
    await paystack.send("refund.processed", { transaction_reference: reference, amount: "5150" });
    expect([await incidents(), await balanceOf(buyer)]).toEqual([[], 5000]);
  });

  test("a reversal is booked once: from the wallet as far as it goes, the rest as a loss", async () => {
    const { shop, admin, buyer, paystack, topUp, buy, balanceOf, expectBalancedBooks } = await open();
    const reference = await topUp(50);
    await paystack.pay(reference);
    await buy(buyer);
    await paystack.refund(reference);
    expect(await reversePayment(shop, admin, { reference, amount: 51.51 })).toMatchObject({
      field: "amount",
    });
    const reversals = await atOnce(4, () => reversePayment(shop, admin, { reference, amount: 51.5 }));
    expect(tally(reversals)).toEqual({ ok: 1, already_decided: 3 });
    expect(await balanceOf(buyer)).toBe(0);
    expect(succeeded(await getSummary(shop, admin))).toMatchObject({
      paymentsReceivedPesewas: 0,
      cardFeesPesewas: 150,
      lossesPesewas: 650,
    });
    const { rows } = succeeded(await listStatement(shop, buyer, { size: 10 }));
    expect(rows.map((line) => line.changePesewas)).toEqual([-4500, -500, -150, 5150]);
    await expectBalancedBooks();
  });
});

describe("one user", () => {
  test("can leave only so many checkouts unpaid in an hour, even when they start together", async () => {
    const { shop, buyer, person, paystack, pass } = await open();
    const start = (user = buyer) => checkOutOrder(shop, user, { line: oneGb });
    const started = await atOnce(maxUnpaidInHour + 3, () => start());
    expect(started.filter(({ ok }) => ok)).toHaveLength(maxUnpaidInHour);
    const asked = paystack.transactions.size;
    expect(await start()).toMatchObject({ code: "too_many_attempts" });
    expect(paystack.transactions.size).toBe(asked);
    succeeded(await start(await person()));
    await pass(hourMs);
    succeeded(await start());
  });

  test("can have Paystack asked only so often, and the webhook still settles the payment", async () => {
    const { shop, checkOut, calls, paystack, shown, expectBalancedBooks } = await open();
    const reference = await checkOut();
    const sameMinute = shop.now();
    await atOnce(maxChecksInMinute + 5, () =>
      returnFromCheckout({ ...shop, now: () => sameMinute }, null, reference),
    );
    expect(calls.filter(({ url }) => url.includes("/verify/"))).toHaveLength(maxChecksInMinute);
    await paystack.pay(reference);
    expect(await shown(reference)).toMatchObject({ status: "paid" });
    await expectBalancedBooks();
  });
});

test("a mismatched payment that Paystack has sent back cannot be credited", async () => {
  const { shop, admin, buyer, checkOut, paystack, shown, balanceOf } = await open();
  const reference = await checkOut();
  await paystack.pay(reference, { amount: 200 });
  await paystack.refund(reference);
  expect(await shown(reference)).toMatchObject({ status: "returned", chargedAmount: 200 });
  expect(await creditMismatch(shop, admin, { reference, amount: 2 })).toMatchObject({ code: "wrong_status" });
  expect(await balanceOf(buyer)).toBe(0);
});
