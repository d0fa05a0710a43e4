import type { Shop } from "#domain/kernel";
import { api } from "../../worker/api/app";

type Headers = Record<string, string>;

/** The JSON API over this shop, as the holder of a token sees it. A text body is sent as it is. */
export function apiOf(shop: Shop, token?: string) {
  async function send(method: string, path: string, body?: unknown, headers: Headers = {}) {
    const isRaw = typeof body === "string" || body instanceof Uint8Array || body === undefined;
    const request = new Request(`https://shop.test/api${path}`, {
      method,
      headers: { ...(token && { Authorization: `Bearer ${token}` }), ...headers },
      body: isRaw ? body : JSON.stringify(body),
    });
    const response = await api.fetch(request, {
      shop,
      requestId: "test",
      countCall: async () => true,
      refuseFlood: async () => undefined,
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const answer = isJson ? await response.json() : await response.arrayBuffer();
    return { status: response.status, headers: response.headers, body: answer };
  }
  return {
    send,
    get: (path: string, headers?: Headers) => send("GET", path, undefined, headers),
    post: (path: string, body?: unknown, headers?: Headers) => send("POST", path, body, headers),
    put: (path: string, body?: unknown, headers?: Headers) => send("PUT", path, body, headers),
  };
}
