import type { Supplier } from "#domain/fulfilment/delivery/supplier";
import type { PaymentGateway } from "#domain/selling/checkout/gateway";
import { callService, type Fetch } from "./http";
import { resendUrl } from "./resend";
import { arkeselUrl } from "./sms/arkesel";

/** What a call that changes nothing shows of a key. */
export type KeyVerdict = "accepted" | "refused" | "unreachable" | "unclear";

/** Looks up a payment that does not exist. Only a good key is told so. */
export function checkPaystackKey(
  connect: (fetch: Fetch) => PaymentGateway,
  fetch: Fetch,
): Promise<KeyVerdict> {
  return judge(fetch, async (watched) => {
    const verdict = await connect(watched).verify("key-check");
    return verdict.outcome !== "unknown" || /reference not found/i.test(verdict.reply);
  });
}

export function checkSupplierKey(connect: (fetch: Fetch) => Supplier, fetch: Fetch): Promise<KeyVerdict> {
  return judge(fetch, async (watched) => typeof (await connect(watched).balance?.()) === "number");
}

/** A key that may only send is refused the list of domains, in words that show it to be good. */
export function checkResendKey(key: string, url: string | undefined, fetch: Fetch): Promise<KeyVerdict> {
  return judge(fetch, async (watched) => {
    const headers = { Authorization: `Bearer ${key}` };
    const reply = await callService(watched, { url: `${url ?? resendUrl}/domains`, headers });
    return !reply.isLost && (reply.status === 200 || reply.text.includes("restricted_api_key"));
  });
}

export function checkArkeselKey(key: string, url: string | undefined, fetch: Fetch): Promise<KeyVerdict> {
  return judge(fetch, async (watched) => {
    const call = { url: `${url ?? arkeselUrl}/api/v2/clients/balance-details`, headers: { "api-key": key } };
    const reply = await callService(watched, call);
    return !reply.isLost && reply.status === 200 && /"status"\s*:\s*"success"/i.test(reply.text);
  });
}

/** The adapters do not say why a call failed, so this watches the reply's status. */
async function judge(fetch: Fetch, isAccepted: (watched: Fetch) => Promise<boolean>): Promise<KeyVerdict> {
  const statuses: number[] = [];
  const accepted = await isAccepted(async (request) => {
    const response = await fetch(request);
    statuses.push(response.status);
    return response;
  });
  if (accepted) return "accepted";
  if (statuses.length === 0) return "unreachable";
  return statuses.some((status) => status === 401 || status === 403) ? "refused" : "unclear";
}
