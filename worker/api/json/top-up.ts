import { z } from "@hono/zod-openapi";
import type { TopUp } from "#domain/money/top-ups";
import { toCedis } from "#values/money";
import { topUpStatuses } from "#values/statuses";
import { cedis } from "../input";

export const topUpJson = z
  .object({
    _id: z.string(),
    rechargeId: z.string().describe("The code that the payer gives as the payment's reference."),
    amount: cedis,
    askedAmount: cedis.nullable().describe("What was asked for, when another amount was credited."),
    status: z.enum(topUpStatuses),
    transactionId: z.string().nullable().describe("Staff get only the end of someone else's."),
    reason: z.string().nullable().describe("Why it was declined."),
    user: z.object({ _id: z.string(), username: z.string(), phone: z.string() }),
    createdAt: z.iso.datetime(),
  })
  .openapi("Recharge");

export function toTopUpJson(topUp: TopUp): z.input<typeof topUpJson> {
  return {
    _id: topUp.reference,
    rechargeId: topUp.reference,
    amount: toCedis(topUp.amountPesewas),
    askedAmount: topUp.askedPesewas && toCedis(topUp.askedPesewas),
    status: topUp.status,
    transactionId: topUp.transactionId || null,
    reason: topUp.reason || null,
    user: { _id: topUp.userId, username: topUp.username, phone: topUp.userPhone },
    createdAt: new Date(topUp.createdAt).toISOString(),
  };
}
