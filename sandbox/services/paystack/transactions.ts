import { Hono } from "hono";
import { z } from "zod";
import type { Surroundings } from "../../stand-in";
import { type Quietly, readBody, refusal, type Send } from "./common";

/** Paystack's ids do not fit a signed 32-bit integer. */
const FIRST_ID = 4_100_000_001;

export interface Transaction {
  id: number;
  reference: string;
  email: string;
  requestedAmount: number;
  amount: number;
  currency: string;
  /** The last two follow a refund of any part, as they do at the real service. */
  status: "abandoned" | "ongoing" | "pending" | "failed" | "success" | "reversal-pending" | "reversed";
  /** Why it failed. */
  failure?: string;
  /** A direct charge has no checkout page. */
  checkout?: { accessCode: string; callbackUrl: string };
}

export type Payment = { amount?: number; currency?: string } & Quietly;

export interface TransactionControls {
  transactions: Map<string, Transaction>;
  /** Succeeds whatever came before, so it also plays a late success. */
  pay(reference: string, how?: Payment): Promise<number>;
  /** No webhook tells of a failure. */
  fail(reference: string, message?: string): void;
}

export const newTransaction = z.object({
  // Like the real service, it turns down an address that cannot exist.
  email: z.email().refine((email) => !/\.(test|invalid|local)$/i.test(email)),
  amount: z.int().positive(),
  currency: z.literal("GHS"),
  reference: z.string().regex(/^[a-z\d.=-]+$/i),
});

export function createTransactionControls(send: Send): TransactionControls {
  const transactions = new Map<string, Transaction>();
  return {
    transactions,
    async pay(reference, { quietly, ...charged } = {}) {
      const transaction = findTransaction(transactions, reference);
      Object.assign(transaction, charged, { status: "success" });
      return quietly ? 0 : send("charge.success", transactionData(transaction));
    },
    fail(reference, failure = "Declined") {
      Object.assign(findTransaction(transactions, reference), { status: "failed", failure });
    },
  };
}

export function transactionApi({ url }: Surroundings, { transactions }: TransactionControls): Hono {
  return new Hono()
    .post("/transaction/initialize", async (c) => {
      const body = await readBody(c, newTransaction.extend({ callback_url: z.url() }));
      if (body instanceof Response) return body;
      const transaction = addTransaction(transactions, body);
      if (!transaction) return refusal(c, "duplicate_reference", "Duplicate Transaction Reference");
      const accessCode = crypto.randomUUID();
      transaction.checkout = { accessCode, callbackUrl: body.callback_url };
      const link = { authorization_url: `${url}/checkout/${accessCode}`, access_code: accessCode };
      const data = { ...link, reference: body.reference };
      return c.json({ status: true, message: "Authorization URL created", data });
    })
    .get("/transaction/verify/:reference", (c) => {
      const transaction = transactions.get(c.req.param("reference"));
      if (!transaction) return refusal(c, "transaction_not_found", "Transaction reference not found.");
      return c.json({ status: true, message: "Verification successful", data: transactionData(transaction) });
    });
}

/** Undefined when the reference is taken. */
export function addTransaction(
  transactions: Map<string, Transaction>,
  { reference, email, amount, currency }: z.infer<typeof newTransaction>,
): Transaction | undefined {
  if (transactions.has(reference)) return undefined;
  const asked = { reference, email, amount, requestedAmount: amount, currency };
  const transaction: Transaction = { ...asked, id: FIRST_ID + transactions.size, status: "abandoned" };
  transactions.set(reference, transaction);
  return transaction;
}

export function findTransaction(transactions: Map<string, Transaction>, reference: string): Transaction {
  const transaction = transactions.get(reference);
  if (!transaction) throw new Error(`No transaction has the reference ${reference}`);
  return transaction;
}

export function wasCharged({ status }: Transaction): boolean {
  return status === "success" || status === "reversal-pending" || status === "reversed";
}

export function transactionData(transaction: Transaction): object {
  const { id, reference, status, amount, currency, email, failure } = transaction;
  const outcome = wasCharged(transaction)
    ? { fees: Math.ceil((amount * 195) / 10_000), gateway_response: "Approved" }
    : { fees: null, gateway_response: failure ?? "The transaction was not completed" };
  const asked = { requested_amount: transaction.requestedAmount, metadata: "", customer: { email } };
  return { id, domain: "test", status, reference, amount, currency, ...outcome, ...asked };
}
