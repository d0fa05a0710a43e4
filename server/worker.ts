import type { Shop } from "#domain/core/shop";
import { sweep } from "#domain/work/sweep";
import { api } from "../worker/api/app";
import type { ApiBindings } from "../worker/api/context";
import { openSocket } from "../worker/objects/ports";
import type { Env } from "./env";
import { shopOf } from "./shop";

type Pages = (request: Request, context: { shop: Shop; requestId: string }) => Promise<Response>;

/** The Worker around its pages. They are passed in because the unit tests' runtime cannot load Remix. */
export function createWorker(pages: Pages): ExportedHandler<Env> {
  return {
    async fetch(request, env, ctx) {
      const context = { shop: shopOf(env), requestId: crypto.randomUUID().slice(0, 8) };
      const response = await (/^\/api(\/|$)/.test(new URL(request.url).pathname)
        ? api.fetch(request, { ...context, ...apiPorts(env) }, ctx)
        : pages(request, context));
      if (request.method !== "GET" && response.status < 400) ctx.waitUntil(context.shop.wakeRunners());
      return response;
    },
    scheduled: (_controller, env) => sweep(shopOf(env)),
  };
}

function apiPorts(env: Env): Pick<ApiBindings, "countCall" | "openSocket"> {
  return {
    countCall: async (key) => (await env.API_CALLS.limit({ key })).success,
    openSocket: (listener) => openSocket(env, listener),
  };
}
