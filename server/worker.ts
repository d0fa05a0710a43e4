import type { Shop } from "#domain/core/shop";
import { sweep } from "#domain/work/sweep";
import { api } from "../worker/api/app";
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
        ? api.fetch(request, { ...context, openSocket: (listener) => openSocket(env, listener) }, ctx)
        : pages(request, context));
      if (request.method !== "GET" && response.status < 400) ctx.waitUntil(context.shop.wakeRunners());
      return response;
    },
    scheduled: (_controller, env) => sweep(shopOf(env)),
  };
}
