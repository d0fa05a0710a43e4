import { expect, test } from "vitest";
import { openShopWithServices } from "#tests/open-services";
import { oneGb } from "#tests/open-shop";
import { atOnce, succeeded } from "#tests/results";
import { findPurchase, getOwnPayment, listUnconfirmedPayments } from "./own-payments";

const payerPhone = "0540000007";
const key = { "Idempotency-Key": "one" };

async function open(cedis = 0) {
  const opened = await openShopWithServices();
  const { shop, sql } = opened;
  const buyer = await opened.person("Customer", { cedis });
  const post = async (path: string, body: object) => (await buyer.api.post(path, body, key)).body;
  return {
    ...opened,
    buyer,
    post,
    paystack: opened.sandbox.paystack,
    prompt: (payer = {}) => post("/order/checkout", { ...oneGb, payerPhone, ...payer }),
    follow: async (reference: string) => (await buyer.api.get(`/payment/${reference}`)).body,
    page: async (reference: string) => succeeded(await getOwnPayment(shop, buyer, reference)),
    unconfirmed: async () => (await listUnconfirmedPayments(shop, buyer)).map(({ reference }) => reference),
    orders: async () => (await sql("select 1 from orders")).length,
    balance: async () => (await buyer.api.get("/user/me")).body.balance,
  };
}

test("a checkout that names no payer gives a link, and prompts nobody", async () => {
  const t = await open();
  const started = await t.prompt({ payerPhone: " ", payerNetwork: null });
  expect(started.authorizationUrl).toContain("/checkout/");
  expect(await t.follow(started.reference)).not.toHaveProperty("prompt");
  expect((await t.post(`/payment/${started.reference}/prompt`, {})).code).toBe("not_found");
  expect(t.paystack.prompts).toEqual([]);
});

test("four taps send one prompt, whose approval is found without a webhook", async () => {
  const t = await open();
  const [{ reference }] = await atOnce(4, () => t.prompt({ payerPhone: "+233 54 000 0007" }));
  expect(t.paystack.prompts).toMatchObject([{ reference, phone: payerPhone, transaction: { amount: 515 } }]);
  expect(await t.follow(reference)).toMatchObject({ authorizationUrl: "", prompt: { state: "waiting" } });
  await t.paystack.approve(reference, { quietly: true });
  expect(await t.follow(reference)).toMatchObject({ status: "paid", orderReference: expect.any(String) });
  await t.expectBalancedBooks();
});

test("a ported number's top-up is paid after its network is corrected and its code given", async () => {
  const t = await open();
  t.paystack.ported.set(payerPhone, "Telecel");
  const { reference, prompt } = await t.post("/recharge/checkout", { amount: 50, payerPhone });
  expect(prompt.state).toBe("failed");
  const again = await t.post(`/payment/${reference}/prompt`, { payerNetwork: "vodafone" });
  expect(again.prompt).toMatchObject({ number: 2, state: "needs_code", payerPhone });
  expect((await t.post(`/payment/${reference}/code`, { code: "000000" })).message).toContain("not right");
  const paid = await t.post(`/payment/${reference}/code`, { code: t.paystack.lastPrompt().code });
  expect([paid.status, await t.balance()]).toEqual(["paid", 50]);
  await t.expectBalancedBooks();
});

test("a purchase is listed once however often it is prompted, and a second approval is told and credited", async () => {
  const t = await open();
  const first = (await t.prompt()).reference;
  const second = (await t.post(`/payment/${first}/prompt`, { after: 1 })).reference;
  expect(await t.unconfirmed()).toEqual([second]);
  expect(await t.page(first)).toMatchObject({ reference: second, prompt: { number: 2 } });

  await t.paystack.approve(first);
  expect(await t.unconfirmed()).toEqual([]);
  expect(await t.page(second)).toMatchObject({
    reference: first,
    status: "paid",
    prompt: null,
    alsoPaid: [],
  });

  await t.paystack.approve(second);
  expect((await t.page(first)).alsoPaid).toEqual([{ reference: second, pesewas: 500 }]);
  expect(await t.follow(second)).toMatchObject({
    orderReference: null,
    problem: expect.stringContaining("Another"),
  });
  expect([await t.orders(), await t.balance()]).toEqual([1, 5]);
  await t.expectBalancedBooks();
});

test.for(["wallet", "card"])(
  "once the %s has paid, a prompt under its key only credits the wallet",
  async (way) => {
    const t = await open(5);
    const { reference } = await t.prompt();
    if (way === "wallet") await t.post("/order/create", oneGb);
    else await t.paystack.pay((await t.post("/order/checkout", oneGb)).reference);
    expect(await t.page(reference)).toMatchObject({ isPaidAnotherWay: true, prompt: null });
    expect((await t.post(`/payment/${reference}/prompt`, { after: 1 })).code).toBe("key_reused");
    const before = await t.balance();
    await t.paystack.approve(reference);
    expect([await t.orders(), await t.balance()]).toEqual([1, before + 5]);
    await t.expectBalancedBooks();
  },
);

test("once a prompt has paid, neither the wallet nor the card under its key buys again", async () => {
  const t = await open(5);
  const link = (await t.post("/order/checkout", oneGb)).reference;
  const { reference } = await t.prompt();
  expect((await findPurchase(t.shop, t.buyer, "one")).checkout?.reference).toBe(reference);
  await t.paystack.approve(reference);
  await t.post("/order/create", oneGb);
  await t.paystack.pay(link);
  expect([await t.orders(), await t.balance()]).toEqual([1, 10]);
  await t.expectBalancedBooks();
});

test("nobody else can follow a prompt, send it again or give its code", async () => {
  const t = await open();
  const path = `/payment/${(await t.prompt({ payerPhone: "0200000007" })).reference}`;
  const { api } = await t.person();
  const { code } = t.paystack.lastPrompt();
  const answers = [
    await api.get(path),
    await api.post(`${path}/prompt`, {}),
    await api.post(`${path}/code`, { code }),
  ];
  expect(answers.map(({ status }) => status)).toEqual([404, 404, 404]);
  expect(t.paystack.prompts).toMatchObject([{ code }]);
});
