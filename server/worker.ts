import { pruneAccounts } from "#domain/accounts/prune";
import type { Shop } from "#domain/core/shop";
import { eraseOldAfaDetails } from "#domain/orders/afa-details";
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
      if (!/^\/api(\/|$)/.test(new URL(request.url).pathname)) return pages(request, context);
      return api.fetch(request, { ...context, openSocket: (listener) => openSocket(env, listener) }, ctx);
    },
    async scheduled(_controller, env) {
      const shop = shopOf(env);
      await Promise.all([pruneAccounts(shop), eraseOldAfaDetails(shop)]);
    },
  };
}
