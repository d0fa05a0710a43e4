import type { Fetch } from "#domain/kernel";
import { parseJson } from "#values/json";

export interface Call {
  url: string;
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  /** Sent as JSON. */
  body?: unknown;
  timeoutMs?: number;
}

export type Reply =
  /** `json` is undefined when the text is not JSON. */
  | { isLost: false; status: number; headers: Headers; text: string; json: unknown }
  /** The service may or may not have acted. */
  | { isLost: true; problem: string };

const usualTimeoutMs = 15_000;

/** Makes one call and never throws. A problem never quotes the address, which may hold a key. */
export async function callService(fetch: Fetch, call: Call): Promise<Reply> {
  const { url, body, method = body === undefined ? "GET" : "POST", timeoutMs = usualTimeoutMs } = call;
  const signal = AbortSignal.timeout(timeoutMs);
  const headers = {
    "User-Agent": "cedi-bundles",
    ...(body !== undefined && { "Content-Type": "application/json" }),
    ...call.headers,
  };
  try {
    // Following a redirect would hand the key to another host, or repeat a purchase.
    const init = { method, headers, body: JSON.stringify(body), signal, redirect: "manual" } as const;
    const response = await fetch(new Request(url, init));
    const text = await response.text();
    return { isLost: false, status: response.status, headers: response.headers, text, json: parseJson(text) };
  } catch {
    const problem = signal.aborted ? `No reply within ${timeoutMs / 1000} s.` : "The connection failed.";
    return { isLost: true, problem };
  }
}

/** The reply in a line for an admin to read, with each secret that it may echo blanked out. */
export function describeReply(reply: Reply, secrets: readonly string[] = []): string {
  if (reply.isLost) return reply.problem;
  const text = secrets.filter(Boolean).reduce((rest, secret) => rest.replaceAll(secret, "…"), reply.text);
  return `HTTP ${reply.status}: ${text.replace(/\s+/g, " ").slice(0, 600)}`;
}

/** Shorter text could be an ordinary word or number of a reply. */
const minSecretLength = 12;

/**
 * Blanks these secrets out of every reply before an adapter reads it, so that a service which echoes one
 * cannot put it in an error, a stored reply or a page.
 */
export function withoutEchoes(fetch: Fetch, secrets: readonly string[]): Fetch {
  const spellings = secrets
    .filter((secret) => secret.length >= minSecretLength)
    .flatMap((secret) => [secret, encodeURIComponent(secret), secret.replaceAll("/", "\\/")]);
  if (spellings.length === 0) return fetch;
  return async (request) => {
    const response = await fetch(request);
    if (!response.body) return response;
    const body = Buffer.from(await response.arrayBuffer());
    const echoed = spellings.filter((spelling) => body.includes(spelling));
    if (echoed.length === 0) return new Response(body, response);
    return new Response(
      echoed.reduce((text, one) => text.replaceAll(one, "…"), body.toString()),
      response,
    );
  };
}
