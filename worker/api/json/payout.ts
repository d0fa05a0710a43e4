import { z } from "@hono/zod-openapi";
import type { OwnPayout, Payout } from "#domain/money/payouts";
import { toCedis } from "#values/money";
import { dataNetworks } from "#values/networks";
import { payoutStatuses } from "#values/payouts";
import { wordReply } from "#values/replies";
import { cedis } from "../input";

const ownFields = z.object({
  _id: z.string(),
  amount: cedis,
  phone: z.string(),
  network: z.enum(dataNetworks),
  status: z
    .enum(payoutStatuses)
    .describe(
      "`pending` waits for an admin. After `declined`, `cancelled` or `failed` the amount is back in the earnings. `paid` becomes `failed` if Paystack reverses the transfer. Only an Admin sees `awaiting_code`, which is `sending` to the agent.",
    ),
  reason: z.string().nullable().describe("Why it was declined."),
  createdAt: z.iso.datetime(),
});

export const ownPayoutJson = ownFields.openapi("Payout");

export const payoutJson = ownFields
  .extend({
    user: z.object({ _id: z.string(), username: z.string(), phone: z.string() }),
    payeeName: z
      .string()
      .nullable()
      .describe("Whose number Paystack says it is. It often has no name for a good one."),
    byHand: z.boolean(),
    transferCode: z.string().nullable().describe("Paystack's name for the transfer."),
    problem: z.string().nullable().describe("What last went wrong with the transfer."),
  })
  .openapi("AdminPayout");

export function toOwnPayoutJson(payout: OwnPayout | Payout): z.input<typeof ownPayoutJson> {
  return {
    _id: payout.reference,
    amount: toCedis(payout.amountPesewas),
    phone: payout.phone,
    network: payout.network,
    status: payout.status,
    reason: payout.reason || null,
    createdAt: new Date(payout.createdAt).toISOString(),
  };
}

export function toPayoutJson(payout: Payout): z.input<typeof payoutJson> {
  return {
    ...toOwnPayoutJson(payout),
    user: { _id: payout.userId, username: payout.username, phone: payout.userPhone },
    payeeName: payout.payeeName,
    byHand: payout.isByHand,
    transferCode: payout.transferCode,
    problem: wordReply(payout.problem) || null,
  };
}
