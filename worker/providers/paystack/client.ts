import { z } from "zod";
import { type Fetch, isSigned, type ServiceAccount, type WebhookCall } from "#domain/kernel";
import { dayMs } from "#values/dates";
import type { DataNetwork } from "#values/networks";
import { callService, describeReply, type Reply } from "../http";
import { asciiValues } from "./ascii";

export const vendorUrl = "https://api.paystack.co";
/** A payer is waiting, and a checkout may take three tries. */
const timeoutMs = 8000;
/** With `rowsInPage`, the longest list that is read. */
const maxPages = 20;
const rowsInPage = 100;

/** The bank list's codes. A charge names its provider by the same code in lower case. */
export const bankCodes: Record<DataNetwork, string> = { MTN: "MTN", Telecel: "VOD", AirtelTigo: "ATL" };

export const amount = z.union([
  z.int(),
  z
    .string()
    .regex(/^\d{1,15}$/)
    .transform(Number),
]);
export const text = z.string().catch("");
export const time = text.transform((date) => Date.parse(date) || null);

type Unknown = { outcome: "unknown"; reply: string };

export interface Client {
  url: string;
  /** Posts when there is a body, with all of its text as ASCII. */
  call(path: string, body?: object): Promise<Reply>;
  describe(reply: Reply): string;
  unknown(reply: Reply): Unknown;
  /** The currency, marked when a live shop is shown play money, so that it never passes for cedis. */
  currencyOf(money: { currency: string; domain: string }): string;
  isSigned(webhook: WebhookCall): boolean;
}

export function createClient({ key, url = vendorUrl }: ServiceAccount, fetch: Fetch): Client {
  const headers = { Authorization: `Bearer ${key}` };
  const describe = (reply: Reply): string => describeReply(reply, [key]);
  return {
    url,
    call: (path, body) =>
      callService(fetch, { url: url + path, headers, body: body && asciiValues(body), timeoutMs }),
    describe,
    unknown: (reply) => ({ outcome: "unknown", reply: describe(reply) }),
    currencyOf: ({ currency, domain }) =>
      key.startsWith("sk_live_") && domain === "test" ? `${currency} in test mode` : currency,
    isSigned: (webhook) => isSigned(webhook, { header: "x-paystack-signature", hash: "sha512", secret: key }),
  };
}

/** The `data` of a call that succeeded. */
export function dataOf<T>(reply: Reply, data: z.ZodType<T>): T | undefined {
  if (reply.isLost || reply.status >= 300) return undefined;
  return z.object({ status: z.literal(true), data }).safeParse(reply.json).data?.data;
}

const errorBody = z.object({ status: z.literal(false), message: text, code: text, type: text });

export type PaystackError = Omit<z.infer<typeof errorBody>, "status"> & { httpStatus: number };

/** Paystack's own refusal of a call. A proxy's page, a timeout or a 5xx is none: the call may have acted. */
export function errorOf(reply: Reply): PaystackError | undefined {
  if (reply.isLost || ![400, 401, 403, 404, 422, 429].includes(reply.status)) return undefined;
  const error = errorBody.safeParse(reply.json).data;
  return error && { ...error, httpStatus: reply.status };
}

/** A bad key or a rate limit stops a call before Paystack reads it. */
export function isTurnedAway({ httpStatus }: PaystackError): boolean {
  return [401, 403, 429].includes(httpStatus);
}

export function isDuplicate({ code, message }: PaystackError): boolean {
  return /duplicate|reference already/i.test(`${code} ${message}`);
}

/** Paystack does not document this reply, so it is known by its words. */
export function isWrongCode({ code, message }: PaystackError): boolean {
  const words = `${code.replaceAll("_", " ")} ${message}`;
  return (
    /\b(otp|token|voucher)\b/i.test(words) && /invalid|incorrect|wrong|expired|not be verified/i.test(message)
  );
}

interface List<Row> {
  path: string;
  /** The name of the parameter that sets a page's size, which differs between lists. */
  sizeName: "perPage" | "per_page";
  row: z.ZodType<Row>;
  since: number;
}

const pageCount = z.object({ meta: z.object({ pageCount: z.coerce.number() }) });

/** Every page of a list. `missing` is a 404 for the list itself. */
export async function readList<Row>(
  client: Client,
  { path, sizeName, row, since }: List<Row>,
): Promise<{ outcome: "listed"; rows: Row[] } | { outcome: "missing" | "unknown"; reply: string }> {
  // A day early, so that neither clock nor time zone can hide a row.
  const from = new Date(since - dayMs).toISOString();
  const rows: Row[] = [];
  for (let page = 1; page <= maxPages; page++) {
    const query = new URLSearchParams({ from, [sizeName]: String(rowsInPage), page: String(page) });
    const reply = await client.call(`${path}?${query}`);
    if (reply.isLost) return client.unknown(reply);
    if (page === 1 && reply.status === 404) return { outcome: "missing", reply: client.describe(reply) };
    const listed = dataOf(reply, z.array(row));
    if (!listed) return client.unknown(reply);
    rows.push(...listed);
    const pages = pageCount.safeParse(reply.json).data?.meta.pageCount;
    if (pages === undefined ? listed.length < rowsInPage : page >= pages) return { outcome: "listed", rows };
  }
  return { outcome: "unknown", reply: `Its list since then is over ${maxPages} pages long.` };
}

/** Oldest first, and each row once: one that is added while the pages are read pushes another onto the next. */
export function inOrderOfId<Row extends { id: number }>(rows: Row[]): Row[] {
  return [...new Map(rows.map((row) => [row.id, row])).values()].sort((a, b) => a.id - b.id);
}
