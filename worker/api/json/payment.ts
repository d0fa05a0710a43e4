import { z } from "@hono/zod-openapi";
import type { OwnPrompt, ShownPayment } from "#domain/selling/checkout";
import { toCedis } from "#values/money";
import { openPaymentStates } from "#values/open-payments";
import { paymentStatuses } from "#values/statuses";
import { promptJson, toPromptJson } from "./prompt";

export const paymentJson = z
  .object({
    reference: z.string().describe("The one sent to Paystack."),
    authorizationUrl: z.string().describe("Where to pay. Empty when a phone is prompted instead."),
    amount: z.number().describe("What is charged, in cedis, with the fee."),
    fee: z.number(),
    status: z.enum(paymentStatuses),
    progress: z
      .enum(openPaymentStates)
      .nullable()
      .describe("How an `open` payment stands. `unknown` means that Paystack could not be asked."),
    reversed: z.number().describe("What Paystack sent back and the shop has booked, in cedis."),
    orderReference: z.string().nullable().describe("The order's `_id`, once it is placed."),
    problem: z.string().nullable().describe("Why the money went to the wallet and bought nothing."),
    prompt: promptJson.optional().describe("The latest mobile-money prompt, until money arrives for one."),
  })
  .openapi("Payment");

export function toPaymentJson(payment: ShownPayment): z.input<typeof paymentJson> {
  return {
    reference: payment.reference,
    authorizationUrl: payment.authorizationUrl,
    amount: toCedis(payment.totalPesewas),
    fee: toCedis(payment.feePesewas),
    status: payment.status,
    progress: payment.openState,
    reversed: toCedis(payment.reversedPesewas),
    orderReference: payment.orderReference,
    problem: payment.problem || null,
  };
}

export function toPromptedJson({ payment, prompt }: OwnPrompt): z.input<typeof paymentJson> {
  return { ...toPaymentJson(payment), ...(prompt && { prompt: toPromptJson(prompt) }) };
}
