import { z } from "zod";
import type { Fetch, ServiceAccount, ServiceDescription } from "#domain/kernel";
import { emailPort, type Mailer, type SendAnswer } from "#domain/messaging/messages";
import { callService, describeReply, type Reply } from "./http";
import { tryKey } from "./key-checks";

type ResendAccount = ServiceAccount & { from: string };

const vendorUrl = "https://api.resend.com";

export const emailService: ServiceDescription<ResendAccount, Mailer> = {
  name: "email",
  label: "Resend e-mail",
  purpose: "Sends password reset links, and tells admins of a change here.",
  port: emailPort,
  settings: {
    key: {
      name: "RESEND_API_KEY",
      question: "Resend's key, for e-mail",
      label: "API key",
      help: "In Resend's dashboard, under API Keys. It begins re_.",
    },
    url: { name: "RESEND_API_URL" },
    from: {
      name: "EMAIL_FROM",
      label: "Sender's address",
      help: "Such as Shop <shop@example.com>, on a domain that Resend has verified.",
      schema: z.string().regex(/@/, "must be an e-mail address, such as Shop <shop@example.com>"),
      question: "The address that e-mail comes from",
      isNeededWithKey: true,
    },
  },
  connect: resend,
  // A key that may only send is refused the list of domains, in words that show it to be good.
  checkKey: ({ key, url = vendorUrl }, fetch) =>
    tryKey("Resend", fetch, async (watched) => {
      const headers = { Authorization: `Bearer ${key}` };
      const reply = await callService(watched, { url: `${url}/domains`, headers });
      return !reply.isLost && (reply.status === 200 || reply.text.includes("restricted_api_key"));
    }),
};

const replyBody = z
  .object({ id: z.string().catch(""), name: z.string().catch("") })
  .catch({ id: "", name: "" });

export function resend({ key: apiKey, from, url = vendorUrl }: ResendAccount, fetch: Fetch): Mailer {
  return {
    async send({ key, to, subject, text }) {
      const reply = await callService(fetch, {
        url: `${url}/emails`,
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
  if (status === 401) return refused("Resend refused the key: check it under Connections.");
  if (status === 403) return refused("Resend refused the sender: check that its domain is verified.");
  return refused("Resend refused it.");
}
