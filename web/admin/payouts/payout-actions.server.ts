import { z } from "zod";
import {
  approvePayout,
  checkPayout,
  declinePayout,
  type Payout,
  resendPayoutCode,
  settlePayout,
  submitPayoutCode,
} from "#domain/money/payouts";
import {
  describePayout,
  isInTransfer,
  type PayoutStatus,
  payoutDecisions,
  transferOutcomes,
} from "#values/payouts";
import type { Result } from "#values/result";
import type { Refused } from "../../forms/form.server";
import type { Flash } from "../../http/flash.server";
import type { AdminPost } from "../../http/route.server";
import { listAddress } from "../../ui/list-address";

const reference = z.string();
export const payoutActionSchema = z.discriminatedUnion("intent", [
  z.object({
    intent: z.literal("decide"),
    reference,
    decision: z.enum(payoutDecisions),
    reason: z.string().optional(),
    idempotencyKey: z.string(),
  }),
  z.object({ intent: z.literal("code"), reference, code: z.string() }),
  z.object({ intent: z.literal("resend"), reference }),
  z.object({ intent: z.literal("check"), reference }),
  z.object({
    intent: z.literal("settle"),
    reference,
    outcome: z.enum(transferOutcomes, "Choose how the transfer ended."),
    evidence: z.string(),
  }),
]);

type Post = AdminPost<typeof payoutActionSchema>;

/** What the open dialog shows after a step that ends nothing. A flash message would be hidden behind it. */
export type PayoutNote = { note: string };

/** A payout in transfer stays open on the screen, where its outcome or the request for a code will show. */
export async function runPayoutAction(post: Post): Promise<Response | Refused | PayoutNote> {
  const { url, input, refuse, finish } = post;
  const done = await act(post);
  if (!done.ok) return refuse(done);
  const { status, reference } = done.value;
  const report = reportOf(done.value);
  if (input.intent === "resend") return { note: "Paystack has sent a new code." };
  if (input.intent === "check") return { note: report.text };
  return finish(listAddress(url, isInTransfer(status) ? { payout: reference } : {}), report);
}

function act({ shop, admin, input }: Post): Promise<Result<Payout>> {
  switch (input.intent) {
    case "decide":
      return input.decision === "declined"
        ? declinePayout(shop, admin, input.reference, input)
        : approvePayout(shop, admin, input.reference, { ...input, byHand: input.decision === "paid" });
    case "code":
      return submitPayoutCode(shop, admin, input.reference, input.code);
    case "resend":
      return resendPayoutCode(shop, admin, input.reference);
    case "check":
      return checkPayout(shop, admin, input.reference);
    case "settle":
      return settlePayout(shop, admin, input.reference, input);
  }
}

function reportOf(payout: Payout): Flash {
  const { status, isByHand, username } = payout;
  const returned = `The money is back in ${username}'s earnings.`;
  const outcomes: Record<PayoutStatus, string> = {
    pending: "is waiting for a decision.",
    sending: "is approved, and Paystack has not finished sending it.",
    awaiting_code: "is waiting for Paystack's code.",
    paid: isByHand ? "is recorded as paid by hand. Send it now, if you have not." : "is paid.",
    declined: `is declined. ${returned}`,
    cancelled: `was cancelled. ${returned}`,
    failed: `failed. ${returned}`,
  };
  const tone =
    status === "paid" || status === "declined" ? "success" : status === "failed" ? "warning" : "info";
  return { tone, text: `The payout of ${describePayout(payout)} ${outcomes[status]}` };
}
