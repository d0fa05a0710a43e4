import { z } from "zod";
import type { Mailer, SendAnswer } from "#domain/messaging/messages/ports";
import { callService, describeReply, type Fetch, type Reply } from "./http";

export interface ResendAccount {
  apiKey: string;
  from: string;
  apiUrl?: string | undefined;
}

export const resendUrl = "https://api.resend.com";

const replyBody = z
  .object({ id: z.string().catch(""), name: z.string().catch("") })
  .catch({ id: "", name: "" });

export function resend({ apiKey, from, apiUrl = resendUrl }: ResendAccount, fetch: Fetch): Mailer {
  return {
    async send({ key, to, subject, text }) {
      const reply = await callService(fetch, {
        url: `${apiUrl}/emails`,
        headers: { Authorization: `Bearer ${apiKey}`, "Idempotency-Key": key },
        body: { from, to: [to], subject, text },
      });
      // A reply that echoes the text would show an admin the link in it.
      return answerOf(reply, describeReply(reply, [apiKey, ...(text.match(/[\w-]{20,}/g) ?? [])]));
    },
  };
}

function answerOf(reply: Reply, quoted: string): SendAnswer {
  const unclear = { outcome: "unknown", problem: `Resend gave no clear answer. ${quoted}` } as const;
  if (reply.isLost) return unclear;
  const { status, headers } = reply;
  const { id, name } = replyBody.parse(reply.json);
  const refused = (why: string): SendAnswer => ({ outcome: "refused", problem: `${why} ${quoted}` });
  if (status < 300) return id ? { outcome: "accepted" } : unclear;
  if (status >= 500 || status === 408 || name === "concurrent_idempotent_requests") return unclear;
  // A quota resets long after a link has expired.
  if (name.endsWith("quota_exceeded")) return refused("The Resend account has used up its quota.");
  if (status === 429) {
    const afterMs = Number(headers.get("Retry-After")) * 1000 || undefined;
    return { outcome: "later", problem: `Resend asked the shop to slow down. ${quoted}`, afterMs };
  }
  if (status === 401) return refused("Resend refused the key: check RESEND_API_KEY.");
  if (status === 403)
    return refused("Resend refused the sender: check that EMAIL_FROM's domain is verified.");
  return refused("Resend refused it.");
}
