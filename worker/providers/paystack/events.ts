import { z } from "zod";
import type { DisputeReport, PaymentEvent, RefundReport } from "#domain/selling/checkout";
import { parseJson } from "#values/json";
import { text } from "./client";

// The events' fields come and go, and an amount is sometimes text.
const amount = z.coerce.number().int().catch(0);
const name = z
  .union([z.string().min(1), z.int().transform(String)])
  .optional()
  .catch(undefined);

const webhook = z.object({
  event: z.string(),
  data: z.object({
    id: name,
    reference: text,
    refund_reference: name,
    transaction_reference: text,
    transaction: z.object({ reference: text }).catch({ reference: "" }),
    amount,
    refund_amount: amount,
    merchant_note: text,
    resolution: text,
    dueAt: text,
  }),
});

/** What a webhook's body says of a payment, or null when it is about something else. */
export function readPaymentEvent(body: Uint8Array): PaymentEvent | null {
  const parsed = webhook.safeParse(parseJson(body));
  if (!parsed.success) return null;
  const { event, data } = parsed.data;
  if (event === "charge.success") return { reference: data.reference, report: null };

  const { id, amount } = data;
  const reference = data.transaction_reference || data.transaction.reference;
  const stage = event.slice(event.lastIndexOf(".") + 1);
  if (event.startsWith("refund.")) {
    const status = refundStatus(stage);
    const note = data.merchant_note || undefined;
    return {
      reference,
      report: { kind: "refund", id, reference: data.refund_reference, amount, status, note },
    };
  }
  if (!event.startsWith("charge.dispute.")) return null;
  const outcome = stage === "resolve" ? disputeOutcome(data.resolution) : "open";
  const dueAt = Date.parse(data.dueAt) || undefined;
  return { reference, report: { kind: "dispute", id, amount: data.refund_amount, outcome, dueAt } };
}

/** The transfer that a webhook's body is about, or null when it is about something else. */
export function readTransferEvent(body: Uint8Array): { reference: string } | null {
  const told = webhook.safeParse(parseJson(body)).data;
  return told?.event.startsWith("transfer.") ? { reference: told.data.reference } : null;
}

/** Any other status, such as `processing`, is still pending. */
export function refundStatus(status: string): RefundReport["status"] {
  if (status === "processed" || status === "failed") return status;
  return status === "needs-attention" ? "needs_attention" : "pending";
}

function disputeOutcome(resolution: string): DisputeReport["outcome"] {
  if (resolution.endsWith("accepted")) return "accepted";
  return resolution === "declined" ? "declined" : "resolved";
}
