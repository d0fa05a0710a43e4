import { encode } from "turbo-stream";
import { type Failure, typedValues } from "../forms/failure";

const RETRY_MS = 3000;
/** Far longer than the slowest network needs, yet a stalled send does end. */
const SEND_TIMEOUT_MS = 45_000;
const SEND_FAILED =
  "The connection was lost, so we could not tell whether this went through. Try again: it will not be done twice.";

const listeners = new Set<() => void>();
let waitingLoads = 0;
let failedRequestId: string | null = null;

/** Whether a page is waiting for the network, in the shape that `useSyncExternalStore` takes. */
export const connection = {
  isLost: (): boolean => waitingLoads > 0,
  subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
};

export function lastFailedRequestId(): string | null {
  return failedRequestId;
}

/**
 * Remix swaps the page for an error when one of its requests cannot be made, and has no hook for that,
 * so this wraps `fetch`. A load waits for the network. A form's post is answered with a refusal, and
 * is never sent again unasked.
 */
export function surviveLostConnections(): void {
  const send = window.fetch.bind(window);
  window.fetch = async (input: RequestInfo | URL, init: RequestInit = {}) => {
    if (!(input instanceof URL && input.pathname.endsWith(".data"))) return send(input, init);
    const attempt = (options: RequestInit) => send(input, options).then(readWhole);
    const isLoad = (init.method ?? "GET") === "GET";
    const response = await (isLoad
      ? untilReached(() => attempt(init), init.signal)
      : postOnce(attempt, init));
    if (!response.ok) failedRequestId = response.headers.get("X-Request-Id") ?? failedRequestId;
    return response;
  };
}

/** Tries until the network lets it through or `signal` says that the user has moved on. */
export async function untilReached(
  attempt: () => Promise<Response>,
  signal?: AbortSignal | null,
): Promise<Response> {
  let waiting = false;
  try {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (signal?.aborted) throw error;
        if (!waiting) countWaiting(1);
        waiting = true;
        await pause(signal);
      }
    }
  } finally {
    if (waiting) countWaiting(-1);
  }
}

async function postOnce(
  attempt: (init: RequestInit) => Promise<Response>,
  init: RequestInit,
): Promise<Response> {
  const timeout = new Promise<never>((_, reject) => setTimeout(reject, SEND_TIMEOUT_MS));
  try {
    return await Promise.race([attempt(init), timeout]);
  } catch (error) {
    if (init.signal?.aborted) throw error;
    const { body } = init;
    const values = body instanceof FormData || body instanceof URLSearchParams ? typedValues(body) : {};
    const data: Failure = { ok: false, code: "connection_lost", message: SEND_FAILED, errors: {}, values };
    return new Response(encode({ data }), { status: 503 });
  }
}

/** A connection can also drop halfway through an answer. */
async function readWhole(response: Response): Promise<Response> {
  await response.clone().arrayBuffer();
  return response;
}

function countWaiting(change: number): void {
  waitingLoads += change;
  for (const listener of listeners) listener();
}

function pause(signal?: AbortSignal | null): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, RETRY_MS);
    window.addEventListener("online", wake);
    signal?.addEventListener("abort", wake);
    function wake(): void {
      clearTimeout(timer);
      window.removeEventListener("online", wake);
      signal?.removeEventListener("abort", wake);
      resolve();
    }
  });
}
