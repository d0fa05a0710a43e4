import { z } from "zod";
import { badSignature, isSigned } from "#domain/core/webhook";
import type { PaymentGateway, Verdict } from "#domain/payments/gateway";
import { ok } from "#values/result";
import { callService, describeReply, type Fetch, type Reply } from "./http";
import { readPaystackEvent } from "./paystack-events";

const vendorUrl = "https://api.paystack.co";
const vendorCheckout = "https://checkout.paystack.com";
/** A payer is waiting, and a checkout may take three tries. */
const timeoutMs = 8000;

const started = z.object({
  status: z.literal(true),
  data: z.object({ authorization_url: z.url({ protocol: /^https?$/ }), access_code: z.string() }),
});

const verified = z.object({
  status: z.literal(true),
  data: z.object({
    status: z.string(),
    reference: z.string(),
    amount: z.union([
      z.int(),
      z
        .string()
        .regex(/^\d{1,15}$/)
        .transform(Number),
    ]),
    currency: z.string(),
    domain: z.string().nullish(),
    fees: z.int().catch(0),
  }),
});

/** Any other status, such as `ongoing` or `reversal-pending`, is still under way. */
const outcomes = new Map<string, "unpaid" | "failed" | "reversed">([
  ["abandoned", "unpaid"],
  ["failed", "failed"],
  ["reversed", "reversed"],
]);

export function paystack(settings: { key: string; url?: string | undefined }, fetch: Fetch): PaymentGateway {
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

    async verify(reference): Promise<Verdict> {
      const reply = await call(`/transaction/verify/${encodeURIComponent(reference)}`);
      const found = dataOf(reply, verified)?.data;
      if (found?.reference !== reference) return { outcome: "unknown", reply: describeReply(reply, [key]) };
      if (found.status !== "success") return { outcome: outcomes.get(found.status) ?? "under_way" };
      const isPlayMoney = key.startsWith("sk_live_") && found.domain === "test";
      const currency = isPlayMoney ? `${found.currency} in test mode` : found.currency;
      return { outcome: "paid", amount: found.amount, currency, gatewayFee: found.fees };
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
