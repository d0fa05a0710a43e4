const RETRY_MS = 3000;
/** Far longer than the slowest network needs, yet a stalled send does end. */
const SEND_TIMEOUT_MS = 45_000;

/** What `serverAction` throws when a post got no whole answer. The shop may or may not have acted on it. */
export class ConnectionLost extends Error {}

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
 * Remix swaps the page for an error when one of its requests cannot be made. Its only hook for that,
 * `clientLoader`, costs a request for each route, so this wraps `fetch`. A load waits for the network.
 */
export function surviveLostConnections(): void {
  const send = window.fetch.bind(window);
  window.fetch = async (input: RequestInfo | URL, init: RequestInit = {}) => {
    if (!(input instanceof URL && input.pathname.endsWith(".data"))) return send(input, init);
    const attempt = () => send(input, init).then(readWhole);
    const isLoad = (init.method ?? "GET") === "GET";
    const response = await (isLoad ? untilReached : tryOnce)(attempt, init.signal);
    if (!response.ok) failedRequestId = response.headers.get("X-Request-Id") ?? failedRequestId;
    return response;
  };
}

/** Runs a route's action unknown to the router. A fetcher would reload the page's data, and clear its message. */
export function postInBackground(path: string, body: URLSearchParams): Promise<Response> {
  return fetch(new URL(`${path}.data`, location.href), { method: "POST", body });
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

async function tryOnce(attempt: () => Promise<Response>, signal?: AbortSignal | null): Promise<Response> {
  const timeout = new Promise<never>((_, reject) => setTimeout(reject, SEND_TIMEOUT_MS));
  return Promise.race([attempt(), timeout]).catch((error) => {
    throw signal?.aborted ? error : new ConnectionLost();
  });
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
