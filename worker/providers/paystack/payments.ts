import { z } from "zod";
import type { PaymentGateway, PromptAnswer, VerifiedCharge } from "#domain/selling/checkout";
import type { Reply } from "../http";
import {
  amount,
  bankCodes,
  type Client,
  dataOf,
  errorOf,
  isDuplicate,
  isTurnedAway,
  isWrongCode,
  type PaystackError,
  text,
} from "./client";

const started = z.object({ authorization_url: z.url({ protocol: /^https?$/ }), access_code: z.string() });

const verified = z.object({
  id: z.int().nullable().catch(null),
  status: z.string(),
  reference: z.string(),
  amount,
  currency: z.string(),
  domain: text,
  fees: z.int().catch(0),
  gateway_response: text,
});

const attempted = z.object({
  data: z.object({ status: z.string(), display_text: text, message: text, gateway_response: text }),
});

const chargedOutcomes = new Map<string, VerifiedCharge["outcome"]>([
  ["success", "paid"],
  ["reversal-pending", "reversing"],
  ["reversed", "reversed"],
]);

export function paymentCalls(
  client: Client,
): Pick<PaymentGateway, "start" | "prompt" | "checkPrompt" | "submitCode" | "verify"> {
  return {
    async start({ reference, email, amountPesewas, returnUrl, description }) {
      const reply = await client.call("/transaction/initialize", {
        email,
        amount: amountPesewas,
        currency: "GHS",
        reference,
        channels: ["card", "mobile_money"],
        callback_url: new URL(returnUrl).href,
        metadata: metadataOf(description),
      });
      const link = dataOf(reply, started);
      if (link)
        return { outcome: "started", authorizationUrl: link.authorization_url, accessCode: link.access_code };
      // A bad e-mail address comes under more than one code, and sometimes under none.
      const outcome = !reply.isLost && reply.status === 400 ? "refused" : "unknown";
      return { outcome, reply: client.describe(reply) };
    },

    async prompt({ reference, email, amountPesewas, phone, network, description }) {
      const reply = await client.call("/charge", {
        email,
        amount: amountPesewas,
        currency: "GHS",
        reference,
        mobile_money: { phone, provider: bankCodes[network].toLowerCase() },
        metadata: metadataOf(description),
      });
      const error = errorOf(reply);
      if (error && isDuplicate(error)) return client.unknown(reply);
      const outcome = error && sentNoPrompt(error) ? "refused" : "unknown";
      return readAttempt(reply) ?? { outcome, reply: client.describe(reply) };
    },

    async checkPrompt(reference) {
      const reply = await client.call(`/charge/${encodeURIComponent(reference)}`);
      return readAttempt(reply) ?? client.unknown(reply);
    },

    async submitCode(reference, code) {
      const reply = await client.call("/charge/submit_otp", { reference, otp: code });
      const error = errorOf(reply);
      return (
        readAttempt(reply) ??
        (error && isWrongCode(error) ? { outcome: "wrong_code" } : client.unknown(reply))
      );
    },

    async verify(reference) {
      const reply = await client.call(`/transaction/verify/${encodeURIComponent(reference)}`);
      const error = errorOf(reply);
      if (error && (error.code === "transaction_not_found" || /reference not found/i.test(error.message))) {
        return { outcome: "not_found", reply: client.describe(reply) };
      }
      const found = dataOf(reply, verified);
      if (found?.reference !== reference) return client.unknown(reply);
      const { id, status, amount, fees } = found;
      const outcome = chargedOutcomes.get(status);
      if (outcome) return { outcome, id, amount, currency: client.currencyOf(found), gatewayFee: fees };
      if (status === "failed") return { outcome: "failed", message: found.gateway_response };
      // Any other status, such as `ongoing`, is still under way.
      return { outcome: status === "abandoned" ? "unpaid" : "under_way" };
    },
  };
}

function metadataOf(description: string): object {
  return { custom_fields: [{ display_name: "For", variable_name: "for", value: description }] };
}

/** Any other refusal can come from the network, after the prompt has gone out. */
function sentNoPrompt(error: PaystackError): boolean {
  return (
    isTurnedAway(error) ||
    error.type === "validation_error" ||
    ["missing_params", "invalid_params", "invalid_email_address"].includes(error.code)
  );
}

/** Undefined for a status of another channel, such as `send_pin`: the shop never asks for a PIN. */
function readAttempt(reply: Reply): Exclude<PromptAnswer, { reply: string }> | undefined {
  // A failure comes as HTTP 200 or as 400, with the same `data`.
  if (reply.isLost || (reply.status >= 300 && reply.status !== 400)) return undefined;
  const data = attempted.safeParse(reply.json).data?.data;
  switch (data?.status) {
    case "pay_offline":
      return { outcome: "prompted", displayText: data.display_text };
    case "send_otp":
      return { outcome: "needs_code", displayText: data.display_text };
    case "pending":
      return { outcome: "pending" };
    case "success":
      return { outcome: "paid" };
    case "failed":
      return { outcome: "failed", message: data.message || data.gateway_response };
    default:
      return undefined;
  }
}
