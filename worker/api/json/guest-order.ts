import { z } from "@hono/zod-openapi";
import type { GuestOrder } from "#domain/selling/guests";
import { guestStatuses } from "#values/guests";
import { toCedis } from "#values/money";
import { promptJson, toPromptJson } from "./prompt";

export const guestOrderJson = z
  .object({
    status: z
      .enum(guestStatuses)
      .describe(
        "`unpaid` is not final: a late approval is still accepted. A payment that could buy nothing is `rejected`.",
      ),
    refund: z.enum(["offered", "pending", "paid"]).nullable(),
    network: z.string(),
    offer: z.string(),
    receiver: z.string(),
    amount: z.number().describe("What the payer is asked for, in cedis, with the fee."),
    fee: z.number(),
    reference: z
      .string()
      .describe("Paystack's reference of the prompt that was paid, or else of the latest."),
    orderReference: z.string().nullable(),
    reason: z.string().nullable().describe("Why it was rejected, or why money that arrived bought nothing."),
    prompt: promptJson.nullable().describe("Null once money has arrived."),
  })
  .openapi("GuestOrder");

export function toGuestOrderJson(tracked: GuestOrder): z.input<typeof guestOrderJson> {
  const { status, network, offer, receiver, order, prompt } = tracked;
  return {
    status,
    refund: tracked.refunds[0]?.state ?? null,
    ...{ network, offer, receiver },
    amount: toCedis(tracked.totalPesewas),
    fee: toCedis(tracked.feePesewas),
    reference: tracked.paymentReference,
    orderReference: order?.reference ?? null,
    reason: order?.reason || tracked.notice || null,
    prompt: prompt && toPromptJson(prompt),
  };
}
