import { createHmac } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import { sandboxValues } from "../settings";
import type { StandIn, Surroundings } from "../stand-in";
import { paystackPages } from "./paystack-pages";
import { createRefundControls, listRefunds, type RefundControls } from "./paystack-refunds";

const KEY = sandboxValues("paystack").key;
/** Paystack's ids do not fit a signed 32-bit integer. */
const FIRST_ID = 4_100_000_001;

export interface Transaction {
  id: number;
  reference: string;
  accessCode: string;
  email: string;
  requestedAmount: number;
  amount: number;
  currency: string;
  /** The last two follow a refund of any part, as they do at the real service. */
  status: "abandoned" | "failed" | "success" | "reversal-pending" | "reversed";
  callbackUrl: string;
}

/** What a payer, a bank or the dashboard can do. Each that sends a webhook gives the shop's status for it. */
export interface PaystackControls extends RefundControls {
  transactions: Map<string, Transaction>;
  /** `quietly` loses the webhook. */
  pay(reference: string, how?: { amount?: number; currency?: string; quietly?: boolean }): Promise<number>;
  fail(reference: string): void;
  /** Signs and sends any event. */
  send(event: string, data: object): Promise<number>;
}

const initialize = z.object({
  // Like the real service, it turns down an address that cannot exist.
  email: z.email().refine((email) => !/\.(test|invalid|local)$/i.test(email)),
  amount: z.int().positive(),
  currency: z.literal("GHS"),
  reference: z.string().regex(/^[a-z\d.=-]+$/i),
  callback_url: z.url(),
});

export function paystackStandIn(around: Surroundings): StandIn & PaystackControls {
  const controls = createControls(around);
  return {
    ...controls,
    api: createApi(around, controls),
    pages: paystackPages(around, controls),
    links: [{ path: "/payments", label: "Payments, refunds and disputes" }],
  };
}

function createControls({ callShop, now }: Surroundings): PaystackControls {
  const transactions = new Map<string, Transaction>();

  function change(reference: string, changes: Partial<Transaction>): Transaction {
    const transaction = transactions.get(reference);
    if (!transaction) throw new Error(`No transaction has the reference ${reference}`);
    return Object.assign(transaction, changes);
  }

  function send(event: string, data: object): Promise<number> {
    const body = JSON.stringify({ event, data });
    const signature = createHmac("sha512", KEY).update(body).digest("hex");
    return callShop("/api/webhooks/paystack", { headers: { "x-paystack-signature": signature }, body });
  }

  return {
    transactions,
    send,
    async pay(reference, { quietly, ...charged } = {}) {
      const transaction = change(reference, { ...charged, status: "success" });
      return quietly ? 0 : send("charge.success", toData(transaction));
    },
    fail: (reference) => void change(reference, { status: "failed" }),
    ...createRefundControls({ find: (reference) => change(reference, {}), send, now }),
  };
}

function createApi(
  { url, faults }: Surroundings,
  { transactions, refunds, refundList }: PaystackControls,
): Hono {
  const error = (code: string, message: string): object => ({ status: false, message, code });
  return new Hono()
    .use(async (c, next) => {
      if (c.req.header("Authorization") !== `Bearer ${KEY}`)
        return c.json(error("invalid_key", "Invalid key"), 401);
      return faults.strikes("refuse") ? c.json(error("rate_limited", "Too many requests"), 429) : next();
    })
    .post("/transaction/initialize", async (c) => {
      const parsed = initialize.safeParse(await c.req.json().catch(() => null));
      if (!parsed.success) {
        return c.json(error("invalid_params", `Invalid ${parsed.error.issues[0]?.path.join(".")}`), 400);
      }
      const { reference, email, amount, currency, callback_url: callbackUrl } = parsed.data;
      if (transactions.has(reference)) {
        return c.json(error("duplicate_reference", "Duplicate Transaction Reference"), 400);
      }
      const accessCode = crypto.randomUUID();
      const asked = { reference, accessCode, email, amount, requestedAmount: amount, currency, callbackUrl };
      transactions.set(reference, { ...asked, id: FIRST_ID + transactions.size, status: "abandoned" });
      const data = { authorization_url: `${url}/checkout/${accessCode}`, access_code: accessCode, reference };
      return c.json({ status: true, message: "Authorization URL created", data });
    })
    .get("/transaction/verify/:reference", (c) => {
      const transaction = transactions.get(c.req.param("reference"));
      if (!transaction)
        return c.json(error("transaction_not_found", "Transaction reference not found."), 400);
      return c.json({ status: true, message: "Verification successful", data: toData(transaction) });
    })
    .get("/refund", (c) =>
      refundList.status === 200
        ? c.json(listRefunds(refunds, c.req.query()))
        : c.json({ status: false, message: "Refunds could not be retrieved" }, refundList.status),
    );
}

function toData(transaction: Transaction): Record<string, unknown> {
  const { id, reference, status, amount, currency, email } = transaction;
  const fees = status === "abandoned" || status === "failed" ? null : Math.ceil((amount * 195) / 10_000);
  const asked = { requested_amount: transaction.requestedAmount, metadata: "", customer: { email } };
  return { id, domain: "test", status, reference, amount, currency, fees, ...asked };
}
