import { z } from "zod";
import type { ChargeName, PaymentGateway, RefundRefusal, RefundReport } from "#domain/selling/checkout";
import {
  amount,
  type Client,
  dataOf,
  errorOf,
  inOrderOfId,
  isTurnedAway,
  type PaystackError,
  readList,
  text,
  time,
} from "./client";
import { refundStatus } from "./events";

const queued = z.object({ id: z.coerce.number(), status: z.string() });

/** A refund names its charge by the charge's id or reference, or holds the whole charge. */
const charge = z
  .union([
    z.object({ id: z.coerce.number().nullable().catch(null), reference: text }),
    amount.transform((id) => ({ id, reference: "" })),
    z.string().transform((reference) => ({ id: null, reference })),
  ])
  .catch({ id: null, reference: "" });

const listedRefund = queued.extend({
  transaction: charge,
  transaction_reference: text,
  amount,
  merchant_note: text,
  createdAt: time,
});

type Row = z.infer<typeof listedRefund>;

export function refundCalls(
  client: Client,
): Pick<PaymentGateway, "refund" | "findRefund" | "listRefunds" | "listRefundsSince"> {
  const readRefunds = (since: number) =>
    readList(client, { path: "/refund", sizeName: "perPage", row: listedRefund, since });

  return {
    async refund({ reference, amountPesewas, note }) {
      const reply = await client.call("/refund", {
        transaction: reference,
        amount: amountPesewas,
        currency: "GHS",
        merchant_note: note,
      });
      const refund = dataOf(reply, queued);
      if (refund) return { outcome: "accepted", id: String(refund.id), status: refundStatus(refund.status) };
      const error = errorOf(reply);
      if (!error) return client.unknown(reply);
      return { outcome: "refused", reason: refusalOf(error), reply: client.describe(reply) };
    },

    async findRefund(id, of) {
      const row = dataOf(await client.call(`/refund/${encodeURIComponent(id)}`), listedRefund);
      return row && isRefundOf(row, of) ? toReport(row) : undefined;
    },

    // Paystack documents no filter by transaction, so this reads all refunds since the checkout.
    async listRefunds({ since, ...of }) {
      const list = await readRefunds(since);
      // The API describes this answer. Asking again would not change it, so webhooks and `findRefund` must serve.
      if (list.outcome === "missing") return { outcome: "listed", refunds: [] };
      if (list.outcome !== "listed") return { outcome: "unknown", reply: list.reply };
      const own = list.rows.filter((row) => isRefundOf(row, of));
      return { outcome: "listed", refunds: inOrderOfId(own).map(toReport) };
    },

    async listRefundsSince(since) {
      const list = await readRefunds(since);
      if (list.outcome !== "listed") return { outcome: "unknown", reply: list.reply };
      const refunds = inOrderOfId(list.rows).map((row) => ({
        ...toReport(row),
        paymentReference: row.transaction_reference || row.transaction.reference,
        createdAt: row.createdAt,
      }));
      return { outcome: "listed", refunds };
    },
  };
}

function refusalOf(error: PaystackError): RefundRefusal {
  if (isTurnedAway(error)) return "unavailable";
  if (error.code === "transaction_reversed") return "already_refunded";
  return /balance/i.test(`${error.code} ${error.message}`) ? "no_funds" : "other";
}

function isRefundOf(
  { transaction, transaction_reference }: Row,
  { reference, chargeId }: ChargeName,
): boolean {
  if (transaction_reference === reference || transaction.reference === reference) return true;
  return chargeId !== null && transaction.id === chargeId;
}

function toReport({ id, amount, status, merchant_note }: Row): RefundReport {
  const note = merchant_note || undefined;
  return { kind: "refund", id: String(id), amount, status: refundStatus(status), note };
}
