import { z } from "@hono/zod-openapi";
import {
  checkOutOrder,
  checkOutTopUp,
  followOwnPayment,
  type OwnPrompt,
  type PayerChoice,
  promptForOrder,
  promptForTopUp,
  promptOwnAgain,
  type ShownPayment,
  submitOwnCode,
} from "#domain/selling/checkout";
import { getClosure } from "#domain/selling/hours";
import { mapOk, type Result } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis, expectedFee } from "../input";
import { closureJson, toClosureJson } from "../json/closure";
import { purchaseBody, toPurchase } from "../json/order-line";
import { paymentJson, toPaymentJson, toPromptedJson } from "../json/payment";
import { codeBody, payerFields, retryBody } from "../json/prompt";

const payerNote = "With `payerPhone` that phone is prompted, and there is no link";

export const paymentEndpoints: Endpoint[] = [
  endpoint("post", "/order/checkout", {
    summary: `Start paying for an order by card or mobile money; the order comes when Paystack confirms. ${payerNote}`,
    access: "user",
    idempotent: true,
    body: purchaseBody.extend({ ...payerFields, expectedFee }),
    answer: paymentJson.extend({ closed: closureJson }),
    async handle({
      c,
      shop,
      user,
      body: { payerPhone, payerNetwork, expectedFee: fee, ...body },
      idempotencyKey,
    }) {
      const purchase = toPurchase(shop, body, idempotencyKey);
      if (!purchase.ok) return purchase;
      const order = { ...purchase.value, expectedFee: fee };
      const payer = { payerPhone, payerNetwork, address: c.env.address };
      const [started, closure] = await Promise.all([
        namesPayer(payer)
          ? promptForOrder(shop, user, { ...order, ...payer })
          : checkOutOrder(shop, user, order).then(withoutPrompt),
        getClosure(shop),
      ]);
      return mapOk(started, (payment) => ({ ...toPromptedJson(payment), closed: toClosureJson(closure) }));
    },
  }),
  endpoint("post", "/recharge/checkout", {
    summary: `Start an instant top-up by card or mobile money. ${payerNote}`,
    access: "user",
    idempotent: true,
    body: z.object({
      amount: cedis.describe("What the wallet gets. The fee comes on top."),
      expectedFee,
      ...payerFields,
    }),
    answer: paymentJson,
    async handle({ c, shop, user, body, idempotencyKey }) {
      const request = { ...body, idempotencyKey, address: c.env.address };
      return namesPayer(body)
        ? mapOk(await promptForTopUp(shop, user, request), toPromptedJson)
        : mapOk(await checkOutTopUp(shop, user, request), toPaymentJson);
    },
  }),
  endpoint("get", "/payment/{reference}", {
    summary:
      "One of the caller's payments; Paystack is asked first if it is still open. An unpaid prompt gives the one of its purchase that was paid, or else the latest",
    access: "user",
    answer: paymentJson,
    handle: async ({ shop, user, param }) =>
      mapOk(await followOwnPayment(shop, user, param("reference")), toPromptedJson),
  }),
  endpoint("post", "/payment/{reference}/prompt", {
    summary: "Prompt the payer again, or another number, unless an earlier prompt was paid",
    access: "user",
    body: retryBody,
    answer: paymentJson,
    async handle({ c, shop, user, param, body }) {
      const request = { ...body, address: c.env.address };
      return mapOk(await promptOwnAgain(shop, user, param("reference"), request), toPromptedJson);
    },
  }),
  endpoint("post", "/payment/{reference}/code", {
    summary: "Give the one-time code that a prompt in the state `needs_code` waits for",
    access: "user",
    body: codeBody,
    answer: paymentJson,
    handle: async ({ shop, user, param, body }) =>
      mapOk(await submitOwnCode(shop, user, param("reference"), body.code), toPromptedJson),
  }),
];

function namesPayer({ payerPhone, payerNetwork }: PayerChoice): boolean {
  return Boolean(payerPhone?.trim() || payerNetwork?.trim());
}

function withoutPrompt(started: Result<ShownPayment>): Result<OwnPrompt> {
  return mapOk(started, (payment) => ({ payment, prompt: null }));
}
