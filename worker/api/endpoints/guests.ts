import { z } from "@hono/zod-openapi";
import type { Shop } from "#domain/kernel";
import { sendLinkBySms } from "#domain/messaging/messages";
import {
  getGuestOrder,
  promptAgain,
  startGuestCheckout,
  submitGuestCode,
  trackGuestOrder,
} from "#domain/selling/guests";
import { toCedis } from "#values/money";
import { dataNetworks } from "#values/networks";
import { mapOk, type Result } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis, expectedFee, optional } from "../input";
import { guestOrderJson, toGuestOrderJson } from "../json/guest-order";
import { codeBody, payerFields, retryBody } from "../json/prompt";

const messageJson = z.object({ message: z.string() });

export const guestEndpoints: Endpoint[] = [
  endpoint("post", "/guest/checkout", {
    summary: "Buy without an account: prompts the payer's phone, which is the receiver's unless given",
    access: "anyone",
    idempotent: true,
    body: z.object({
      network: z.string().describe(dataNetworks.join(", ")),
      offer: z.string().describe("Such as `2GB`."),
      receiver: z.string(),
      ...payerFields,
      store: optional(z.string()).describe("A store's slug."),
      totalAmount: optional(cedis).describe(
        "The price expected, without the fee. If it is not the price, nobody is prompted.",
      ),
      expectedFee,
    }),
    answer: z.object({
      token: z.string().describe("Opens this order and nothing else. Keep it secret."),
      reference: z.string().describe("The one sent to Paystack."),
      amount: z.number().describe("What the payer is asked for, in cedis, with the fee."),
      fee: z.number(),
    }),
    async handle({ c, shop, body: { totalAmount, ...purchase }, idempotencyKey }) {
      const request = {
        ...purchase,
        expectedTotal: totalAmount,
        idempotencyKey,
        address: c.env.address,
      };
      return mapOk(
        await startGuestCheckout(shop, request),
        ({ token, reference, totalPesewas, feePesewas }) => ({
          token,
          reference,
          amount: toCedis(totalPesewas),
          fee: toCedis(feePesewas),
        }),
      );
    },
  }),
  endpoint("get", "/guest/order/{token}", {
    summary: "A guest's order; while it is unpaid, Paystack is asked every few seconds",
    access: "anyone",
    answer: guestOrderJson,
    handle: async ({ shop, param }) => mapOk(await trackGuestOrder(shop, param("token")), toGuestOrderJson),
  }),
  endpoint("post", "/guest/order/{token}/prompt", {
    summary: "Prompt the payer again, or another number, unless an earlier prompt was paid",
    access: "anyone",
    body: retryBody,
    answer: guestOrderJson,
    handle: async ({ c, shop, param, body }) =>
      orderAfter(
        shop,
        param("token"),
        await promptAgain(shop, param("token"), { ...body, address: c.env.address }),
      ),
  }),
  endpoint("post", "/guest/order/{token}/code", {
    summary: "Give the one-time code that a prompt in the state `needs_code` waits for",
    access: "anyone",
    body: codeBody,
    answer: guestOrderJson,
    handle: async ({ shop, param, body }) =>
      orderAfter(shop, param("token"), await submitGuestCode(shop, param("token"), body.code)),
  }),
  endpoint("post", "/guest/order/{token}/link", {
    summary: "Send a paid order's link by SMS to the number that paid",
    access: "anyone",
    answer: messageJson,
    handle: async ({ shop, param }) =>
      mapOk(await sendLinkBySms(shop, { token: param("token") }), () => ({
        message: "The link is on its way to the number that paid.",
      })),
  }),
  endpoint("post", "/guest/links", {
    summary:
      "Send a number the links of its latest paid orders by SMS; the answer does not say whether it has any",
    access: "anyone",
    body: z.object({ payerPhone: z.string() }),
    answer: messageJson,
    handle: async ({ shop, body }) =>
      mapOk(await sendLinkBySms(shop, body), () => ({
        message: "If this number paid for an order lately, its link is on its way.",
      })),
  }),
];

async function orderAfter(
  shop: Shop,
  token: string,
  action: Result<null>,
): Promise<Result<z.input<typeof guestOrderJson>>> {
  return action.ok ? mapOk(await getGuestOrder(shop, token), toGuestOrderJson) : action;
}
