import { z } from "@hono/zod-openapi";
import { checkOutOrder, checkOutTopUp, checkOwnPayment } from "#domain/selling/checkout";
import { getClosure } from "#domain/selling/hours";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis } from "../input";
import { closureJson, toClosureJson } from "../json/closure";
import { purchaseBody, toPurchase } from "../json/order-line";
import { paymentJson, toPaymentJson } from "../json/payment";

export const paymentEndpoints: Endpoint[] = [
  endpoint("post", "/order/checkout", {
    summary: "Start paying for an order by card or mobile money; the order comes when Paystack confirms",
    access: "user",
    idempotent: true,
    body: purchaseBody,
    answer: paymentJson.extend({ closed: closureJson }),
    async handle({ shop, user, body, idempotencyKey }) {
      const purchase = toPurchase(shop, body, idempotencyKey);
      if (!purchase.ok) return purchase;
      const [started, closure] = await Promise.all([
        checkOutOrder(shop, user, purchase.value),
        getClosure(shop),
      ]);
      return mapOk(started, (payment) => ({ ...toPaymentJson(payment), closed: toClosureJson(closure) }));
    },
  }),
  endpoint("post", "/recharge/checkout", {
    summary: "Start an instant top-up by card or mobile money",
    access: "user",
    idempotent: true,
    body: z.object({ amount: cedis.describe("What the wallet gets. The fee comes on top.") }),
    answer: paymentJson,
    handle: async ({ shop, user, body: { amount }, idempotencyKey }) =>
      mapOk(await checkOutTopUp(shop, user, { amount, idempotencyKey }), toPaymentJson),
  }),
  endpoint("get", "/payment/{reference}", {
    summary: "One of the caller's payments; Paystack is asked first if it is still open",
    access: "user",
    answer: paymentJson,
    handle: async ({ shop, user, param }) =>
      mapOk(await checkOwnPayment(shop, user, param("reference")), toPaymentJson),
  }),
];
