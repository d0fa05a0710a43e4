import { z } from "zod";
import type { Fetch } from "#domain/kernel";
import type { SmsGateway } from "#domain/messaging/messages";
import { callService } from "../http";
import { explain, international, type SmsAccount, type Verdict, verdictOfStatus, verdicts } from "./gateway";

const acceptedCodes = [1000, 1007];
const verdictOfCode: Record<number, Verdict> = {
  1002: verdicts.busy,
  1003: verdicts.noCredit,
  1004: verdicts.badKey,
  1005: verdicts.badNumber,
  1006: verdicts.badSender,
  1008: verdicts.refused,
  1011: verdicts.badSender,
  1012: verdicts.badSender,
};

const code = z.union([z.number(), z.string()]).transform(Number);
/** The code comes bare or in an object, as a number or as text. */
const replyCode = z.union([code, z.object({ code }).transform((body) => body.code)]);

/** mNotify's v1 API. The key travels in the address, which must never be logged. */
export function mnotify(account: SmsAccount, fetch: Fetch): SmsGateway {
  const { key, senderId, url = "https://apps.mnotify.net" } = account;
  return {
    async send(phone, text) {
      // URLSearchParams would write a space as a plus.
      const query = Object.entries({ key, to: international(phone), msg: text, sender_id: senderId })
        .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
        .join("&");
      const reply = await callService(fetch, { url: `${url}/smsapi?${query}` });
      if (reply.isLost) return explain(verdicts.unclear, reply, account);
      const said = replyCode.safeParse(reply.json ?? reply.text).data ?? 0;
      if (acceptedCodes.includes(said)) return { outcome: "accepted" };
      return explain(verdictOfCode[said] ?? verdictOfStatus(reply.status), reply, account);
    },
  };
}
