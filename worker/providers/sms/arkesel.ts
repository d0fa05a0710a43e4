import { z } from "zod";
import type { SmsGateway } from "#domain/messaging/messages/ports";
import { callService, type Fetch } from "../http";
import { explain, international, type SmsAccount, type Verdict, verdictOfStatus, verdicts } from "./gateway";

export const arkeselUrl = "https://sms.arkesel.com";

const entry = z.object({ id: z.unknown().optional(), "invalid numbers": z.array(z.unknown()).optional() });
const replyBody = z.object({
  status: z.string().toLowerCase(),
  message: z.string().catch(""),
  data: z.union([z.array(entry), entry.transform((one) => [one])]).catch([]),
});

/** Arkesel's v2 API. */
export function arkesel(account: SmsAccount, fetch: Fetch): SmsGateway {
  const { apiKey, senderId, apiUrl = arkeselUrl } = account;
  return {
    async send(phone, message) {
      const reply = await callService(fetch, {
        url: `${apiUrl}/api/v2/sms/send`,
        headers: { "api-key": apiKey },
        body: { sender: senderId, message, recipients: [international(phone)] },
      });
      if (reply.isLost) return explain(verdicts.unclear, reply, account);
      const body = replyBody.safeParse(reply.json).data;
      // A "success" may list the recipient as invalid. Only an id shows that the message was taken.
      if (body?.status === "success" && body.data.some(({ id }) => id)) return { outcome: "accepted" };
      return explain(verdictOf(reply.status, body), reply, account);
    },
  };
}

function verdictOf(status: number, body: z.output<typeof replyBody> | undefined): Verdict {
  if (body?.data.some((one) => one["invalid numbers"]?.length)) return verdicts.badNumber;
  if (status !== 200 || body?.status !== "error") return verdictOfStatus(status);
  return /balance|credit/i.test(body.message) ? verdicts.noCredit : verdicts.refused;
}
