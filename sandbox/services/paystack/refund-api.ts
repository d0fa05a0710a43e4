import { Hono } from "hono";
import { z } from "zod";
import { listPage, readBody, refusal } from "./common";
import { type Refund, type RefundControls, refundable } from "./refunds";
import { type TransactionControls, transactionData, wasCharged } from "./transactions";

const newRefund = z.object({
  transaction: z.string(),
  amount: z.int().positive().optional(),
  currency: z.literal("GHS").optional(),
  merchant_note: z
    .string()
    .regex(/^[ -~]*$/)
    .optional(),
});

export function refundApi(controls: TransactionControls & RefundControls): Hono {
  const { transactions, refunds, refundList, refunding } = controls;
  return (
    new Hono()
      // It has no idempotency key: a partial refund that is asked for twice is paid twice.
      .post("/refund", async (c) => {
        const body = await readBody(c, newRefund);
        if (body instanceof Response) return body;
        const transaction = transactions.get(body.transaction);
        if (!transaction) return refusal(c, "transaction_not_found", "Transaction not found");
        if (!wasCharged(transaction)) return refusal(c, "invalid_params", "Transaction was not successful");
        const left = refundable(refunds, transaction);
        const { amount = left, merchant_note: note } = body;
        if (left === 0) return refusal(c, "transaction_reversed", "Transaction has been fully reversed");
        if (amount > left) return refusal(c, "invalid_amount", "Refund amount is more than what is left");
        if (!refunding.hasFunds) return refusal(c, "insufficient_balance", "Insufficient balance to refund");
        const refund = controls.addRefund(transaction.reference, { amount, note });
        // The webhook can reach the shop before this reply does.
        if (refunding.tellsAtOnce) await controls.tellRefund(refund);
        const data = { ...refundData(refund), transaction: transactionData(transaction) };
        return c.json({ status: true, message: "Refund has been queued for processing", data });
      })
      .get("/refund", (c) =>
        refundList.status === 200
          ? c.json(listPage(refunds, c.req.query(), refundData))
          : c.json({ status: false, message: "Refunds could not be retrieved" }, refundList.status),
      )
      .get("/refund/:id", (c) => {
        const refund = refunds.find(({ id }) => String(id) === c.req.param("id"));
        return refund
          ? c.json({ status: true, message: "Refund retrieved", data: refundData(refund) })
          : c.json({ status: false, message: "Refund not found" }, 404);
      })
  );
}

function refundData({ id, transaction, amount, status, note, createdAt }: Refund): object {
  return {
    id,
    amount,
    status,
    transaction: transaction.id,
    transaction_reference: transaction.reference,
    currency: transaction.currency,
    merchant_note: note ?? `Refund for transaction ${transaction.reference}`,
    createdAt: new Date(createdAt).toISOString(),
  };
}
