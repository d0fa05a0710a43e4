import { z } from "zod";
import type { Fetch, KeyReport } from "#domain/kernel";
import type { SmsGateway } from "#domain/messaging/messages";
import { callService } from "../http";
import { tryKey } from "../key-checks";
import { explain, international, type SmsAccount, type Verdict, verdictOfStatus, verdicts } from "./gateway";

const vendorUrl = "https://sms.arkesel.com";

const entry = z.object({ id: z.unknown().optional(), "invalid numbers": z.array(z.unknown()).optional() });
const replyBody = z.object({
  status: z.string().toLowerCase(),
  message: z.string().catch(""),
  data: z.union([z.array(entry), entry.transform((one) => [one])]).catch([]),
});

/** The count comes as a number or as text. */
const balanceBody = z.object({
  data: z.object({ sms_balance: z.union([z.number(), z.string().regex(/^\d+$/)]) }),
});
/** An admin is waiting for a page that can do without it. */
const balanceTimeoutMs = 3000;

/** Arkesel's v2 API. */
export function arkesel(account: SmsAccount, fetch: Fetch): SmsGateway {
  const { key, senderId, url = vendorUrl } = account;
  return {
    async send(phone, message) {
      const reply = await callService(fetch, {
        url: `${url}/api/v2/sms/send`,
        headers: { "api-key": key },
        body: { sender: senderId, message, recipients: [international(phone)] },
      });
      if (reply.isLost) return explain(verdicts.unclear, reply, account);
      const body = replyBody.safeParse(reply.json).data;
      // A "success" may list the recipient as invalid. Only an id shows that the message was taken.
      if (body?.status === "success" && body.data.some(({ id }) => id)) return { outcome: "accepted" };
      return explain(verdictOf(reply.status, body), reply, account);
    },
    async credit() {
      const reply = await callService(fetch, {
        url: `${url}/api/v2/clients/balance-details`,
        headers: { "api-key": key },
        timeoutMs: balanceTimeoutMs,
      });
      const body = reply.isLost ? undefined : balanceBody.safeParse(reply.json).data;
      return body ? Number(body.data.sms_balance) : null;
    },
  };
}

export function checkArkeselKey({ key, url = vendorUrl }: SmsAccount, fetch: Fetch): Promise<KeyReport> {
  return tryKey("Arkesel", fetch, async (watched) => {
    const call = { url: `${url}/api/v2/clients/balance-details`, headers: { "api-key": key } };
    const reply = await callService(watched, call);
    return !reply.isLost && reply.status === 200 && /"status"\s*:\s*"success"/i.test(reply.text);
  });
}

function verdictOf(status: number, body: z.output<typeof replyBody> | undefined): Verdict {
  if (body?.data.some((one) => one["invalid numbers"]?.length)) return verdicts.badNumber;
  if (status !== 200 || body?.status !== "error") return verdictOfStatus(status);
  return /balance|credit/i.test(body.message) ? verdicts.noCredit : verdicts.refused;
}
