import { z } from "zod";
import {
  badSignature,
  type Fetch,
  isSigned,
  type ServiceAccount,
  type ServiceDescription,
} from "#domain/kernel";
import {
  type PaymentGateway,
  paymentPort,
  type RefundReport,
  type VerifiedCharge,
  type VerifyAnswer,
} from "#domain/selling/checkout";
import { dayMs } from "#values/dates";
import { ok } from "#values/result";
import { callService, describeReply, type Reply } from "./http";
import { tryKey } from "./key-checks";
import { readPaystackEvent, refundStatus } from "./paystack-events";

export const paystackService: ServiceDescription<ServiceAccount, PaymentGateway> = {
  name: "paystack",
  label: "Paystack",
  port: paymentPort,
  settings: {
    key: { name: "PAYSTACK_SECRET_KEY", question: "Paystack's secret key" },
    url: { name: "PAYSTACK_API_URL" },
  },
  testKeyPrefix: "sk_test_",
  webhook: {
    path: "/webhooks/paystack",
    summary: "Paystack's payments, refunds and disputes, signed in `x-paystack-signature`",
    pasteAs: "Paystack's webhook",
  },
  connect: paystack,
  // It looks up a payment that does not exist. Only a good key is told so.
  checkKey: (settings, fetch) =>
    tryKey("Paystack", fetch, async (watched) => {
      const verdict = await paystack(settings, watched).verify("key-check");
      return verdict.outcome !== "unknown" || /reference not found/i.test(verdict.reply);
    }),
};

const vendorUrl = "https://api.paystack.co";
const vendorCheckout = "https://checkout.paystack.com";
/** A payer is waiting, and a checkout may take three tries. */
const timeoutMs = 8000;
/** With `refundsInPage`, the most refunds of the whole shop that are searched for one payment's. */
const maxRefundPages = 20;
const refundsInPage = 100;

const amount = z.union([
  z.int(),
  z
    .string()
    .regex(/^\d{1,15}$/)
    .transform(Number),
]);

const started = z.object({
  status: z.literal(true),
  data: z.object({ authorization_url: z.url({ protocol: /^https?$/ }), access_code: z.string() }),
});

const verified = z.object({
  status: z.literal(true),
  data: z.object({
    id: z.int().nullable().catch(null),
    status: z.string(),
    reference: z.string(),
    amount,
    currency: z.string(),
    domain: z.string().nullish(),
    fees: z.int().catch(0),
  }),
});

const refundPage = z.object({
  status: z.literal(true),
  data: z.array(
    z.object({
      id: z.coerce.number(),
      transaction: z.int().nullable().catch(null),
      transaction_reference: z.string().catch(""),
      amount,
      status: z.string(),
    }),
  ),
  meta: z.object({ pageCount: z.coerce.number() }).optional().catch(undefined),
});

const chargedOutcomes = new Map<string, VerifiedCharge["outcome"]>([
  ["success", "paid"],
  ["reversal-pending", "reversing"],
  ["reversed", "reversed"],
]);

/** Any status in neither list, such as `ongoing`, is still under way. */
const unchargedOutcomes = new Map<string, "unpaid" | "failed">([
  ["abandoned", "unpaid"],
  ["failed", "failed"],
]);

export function paystack(settings: ServiceAccount, fetch: Fetch): PaymentGateway {
  const { key, url = vendorUrl } = settings;
  const apiOrigin = new URL(url).origin;
  const call = (path: string, body?: unknown): Promise<Reply> =>
    callService(fetch, { url: url + path, headers: { Authorization: `Bearer ${key}` }, body, timeoutMs });

  return {
    inlineScriptUrl: url === vendorUrl ? "https://js.paystack.co/v2/inline.js" : null,
    checkoutOrigins: url === vendorUrl ? [vendorCheckout] : [vendorCheckout, apiOrigin],
    apiOrigin,

    async start({ reference, email, amountPesewas, returnUrl, description }) {
      const reply = await call("/transaction/initialize", {
        email,
        amount: amountPesewas,
        currency: "GHS",
        reference,
        channels: ["card", "mobile_money"],
        callback_url: returnUrl,
        metadata: { custom_fields: [{ display_name: "For", variable_name: "for", value: description }] },
      });
      const link = dataOf(reply, started)?.data;
      if (link)
        return { outcome: "started", authorizationUrl: link.authorization_url, accessCode: link.access_code };
      // A bad e-mail address comes under more than one code, and sometimes under none.
      const outcome = !reply.isLost && reply.status === 400 ? "refused" : "unknown";
      return { outcome, reply: describeReply(reply, [key]) };
    },

    async verify(reference): Promise<VerifyAnswer> {
      const reply = await call(`/transaction/verify/${encodeURIComponent(reference)}`);
      const found = dataOf(reply, verified)?.data;
      if (found?.reference !== reference) return { outcome: "unknown", reply: describeReply(reply, [key]) };
      const outcome = chargedOutcomes.get(found.status);
      if (!outcome) return { outcome: unchargedOutcomes.get(found.status) ?? "under_way" };
      const isPlayMoney = key.startsWith("sk_live_") && found.domain === "test";
      const currency = isPlayMoney ? `${found.currency} in test mode` : found.currency;
      return { outcome, id: found.id, amount: found.amount, currency, gatewayFee: found.fees };
    },

    // Paystack documents no filter by transaction, so this reads all refunds since the checkout.
    async listRefunds({ reference, chargeId, since }) {
      // A day early, so that neither clock nor time zone can hide one.
      const from = new Date(since - dayMs).toISOString();
      const refunds: RefundReport[] = [];
      for (let page = 1; page <= maxRefundPages; page++) {
        const query = new URLSearchParams({ from, perPage: String(refundsInPage), page: String(page) });
        const reply = await call(`/refund?${query}`);
        // The API describes this answer. Asking again would not change it, so the webhooks must serve.
        if (page === 1 && !reply.isLost && reply.status === 404) return { outcome: "listed", refunds };
        const listed = dataOf(reply, refundPage);
        if (!listed) return { outcome: "unknown", reply: describeReply(reply, [key]) };
        for (const { id, amount, status, transaction, transaction_reference } of listed.data) {
          const isOwn =
            transaction_reference === reference || (chargeId !== null && transaction === chargeId);
          if (isOwn) refunds.push({ kind: "refund", id: String(id), amount, status: refundStatus(status) });
        }
        const isLast = listed.meta ? page >= listed.meta.pageCount : listed.data.length < refundsInPage;
        if (isLast)
          return { outcome: "listed", refunds: refunds.sort((a, b) => Number(a.id) - Number(b.id)) };
      }
      return {
        outcome: "unknown",
        reply: `It lists over ${maxRefundPages} pages of refunds since this payment.`,
      };
    },

    readWebhook: (webhook) =>
      isSigned(webhook, { header: "x-paystack-signature", hash: "sha512", secret: key })
        ? ok(readPaystackEvent(webhook.body))
        : badSignature,
  };
}

function dataOf<T>(reply: Reply, schema: z.ZodType<T>): T | undefined {
  return reply.isLost || reply.status >= 300 ? undefined : schema.safeParse(reply.json).data;
}
