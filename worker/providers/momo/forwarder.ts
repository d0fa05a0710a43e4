import { z } from "zod";
import { badSignature, isSigned, type ServiceDescription } from "#domain/kernel";
import { type MomoAccount, type MomoPhone, momoPort } from "#domain/money/top-ups";
import { parseJson } from "#values/json";
import { invalid, ok } from "#values/result";
import { readMessage } from "./read-message";

export const momoService: ServiceDescription<{ key: string }, MomoPhone> = {
  name: "momo",
  label: "Mobile money",
  purpose: "Credits top-ups from the payment texts that your phone forwards.",
  port: momoPort,
  settings: { key: { name: "MOMO_SMS_SECRET", isGenerated: true } },
  webhook: {
    path: "/webhooks/momo-sms",
    summary: "A message forwarded from the owner's phone, signed in `X-Signature`",
    pasteAs: "The SMS forwarder",
  },
  connect: ({ key }) => smsForwarder(key),
};

/** Matched exactly: a name that only looks like one of these is what a forger sends. */
const senders = new Map<string, MomoAccount>([
  ["MobileMoney", "MTN"],
  ["MTNMoMo", "MTN"],
  ["T-CASH", "Telecel"],
]);

/** Far more than any real message, which is three or four SMS long. */
const maxTextLength = 2000;

const forwarded = z.object({
  from: z.string(),
  text: z.string(),
  sentStamp: z.coerce.number().int().positive().nullable().catch(null),
});

/** The Android app "Incoming SMS to URL forwarder", which signs each body with a shared secret. */
function smsForwarder(secret: string): MomoPhone {
  return {
    readWebhook(call) {
      if (!isSigned(call, { header: "X-Signature", hash: "sha256", secret })) return badSignature;
      const body = forwarded.safeParse(parseJson(call.body));
      if (!body.success) return invalid("body", 'The body must be JSON with "from" and "text".');
      const from = body.data.from.trim().slice(0, 40);
      // It is cut and not refused, because the app sends a refused message again without end.
      const text = body.data.text.slice(0, maxTextLength);
      const sender = { from, account: senders.get(from) ?? null };
      return ok({ ...sender, text, sentAt: body.data.sentStamp, ...readMessage(text) });
    },
  };
}
