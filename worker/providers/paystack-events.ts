import { z } from "zod";
import type { PaymentEvent } from "#domain/payments/gateway";
import { formatDateTime } from "#values/dates";
import { parseJson } from "#values/json";
import { formatCedis } from "#values/money";

// The events' fields come and go, and an amount is sometimes text.
const text = z.string().catch("");
const amount = z.coerce.number().int().catch(0);

const webhook = z.object({
  event: z.string(),
  data: z.object({
    reference: text,
    transaction_reference: text,
    transaction: z.object({ reference: text }).catch({ reference: "" }),
    amount,
    refund_amount: amount,
    resolution: text,
    dueAt: text,
  }),
});

/** What a webhook's body says of a payment, or null when it is about something else. */
export function readPaystackEvent(body: Uint8Array): PaymentEvent | null {
  const parsed = webhook.safeParse(parseJson(body));
  if (!parsed.success) return null;
  const { event, data } = parsed.data;
  if (event === "charge.success") return { kind: "paid", reference: data.reference, detail: "" };

  const reference = data.transaction_reference || data.transaction.reference;
  const stage = event.slice(event.lastIndexOf(".") + 1);
  if (event.startsWith("refund.")) {
    return { kind: "refund", reference, detail: `Refund${ofAmount(data.amount)}: ${stage}.` };
  }
  if (!event.startsWith("charge.dispute.")) return null;
  const dueAt = Date.parse(data.dueAt);
  const deadline = Number.isNaN(dueAt) ? "within 48 hours" : `by ${formatDateTime(dueAt)}`;
  const standing =
    stage === "resolve"
      ? `resolved (${data.resolution || "see Paystack"})`
      : `answer it in Paystack's dashboard ${deadline}, or it counts as accepted`;
  return { kind: "dispute", reference, detail: `Dispute${ofAmount(data.refund_amount)}: ${standing}.` };
}

function ofAmount(pesewas: number): string {
  return pesewas > 0 ? ` of ${formatCedis(pesewas)}` : "";
}
