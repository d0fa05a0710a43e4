import { z } from "zod";
import type { PaymentGateway, RefundRefusal, RefundReport } from "#domain/selling/checkout";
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

const listedRefund = queued.extend({
  transaction: z.int().nullable().catch(null),
  transaction_reference: text,
  amount,
  merchant_note: text,
  createdAt: time,
});

export function refundCalls(
  client: Client,
): Pick<PaymentGateway, "refund" | "listRefunds" | "listRefundsSince"> {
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

    // Paystack documents no filter by transaction, so this reads all refunds since the checkout.
    async listRefunds({ reference, chargeId, since }) {
      const list = await readRefunds(since);
      // The API describes this answer. Asking again would not change it, so the webhooks must serve.
      if (list.outcome === "missing") return { outcome: "listed", refunds: [], isMissing: true };
      if (list.outcome !== "listed") return { outcome: "unknown", reply: list.reply };
      const own = list.rows.filter(
        (row) =>
          row.transaction_reference === reference || (chargeId !== null && row.transaction === chargeId),
      );
      return { outcome: "listed", refunds: inOrderOfId(own).map(toReport), isMissing: false };
    },

    async listRefundsSince(since) {
      const list = await readRefunds(since);
      if (list.outcome !== "listed") return { outcome: "unknown", reply: list.reply };
      const refunds = inOrderOfId(list.rows).map((row) => ({
        ...toReport(row),
        paymentReference: row.transaction_reference,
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

function toReport({ id, amount, status, merchant_note }: z.infer<typeof listedRefund>): RefundReport {
  const note = merchant_note || undefined;
  return { kind: "refund", id: String(id), amount, status: refundStatus(status), note };
}
