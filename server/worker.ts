import { inLogScope, type Shop } from "#domain/kernel";
import { sweep } from "#domain/kernel/outbox";
import { api } from "../worker/api/app";
import type { ApiBindings } from "../worker/api/context";
import { openSocket } from "../worker/objects/ports";
import { addressOf, refuseFlood } from "./address-limit";
import type { Env } from "./env";
import { insistOnHttps, protect } from "./protect";
import { routeNamer } from "./route-pattern";
import { serviceDescriptions } from "./services";
import { shopOf } from "./shop";

type Context = { shop: Shop; requestId: string } & Pick<ApiBindings, "address" | "refuseFlood">;
type Pages = (request: Request, context: Context) => Promise<Response>;

/** The Worker around its pages. They are passed in because the unit tests' runtime cannot load Remix. */
export function createWorker(pages: Pages, pagePatterns: readonly string[] = []): ExportedHandler<Env> {
  const webhooks = serviceDescriptions.flatMap(({ webhook }) => webhook ?? []);
  const apiPatterns = [...api.routes, ...webhooks].map(({ path }) => `/api${path}`);
  const routeOf = routeNamer([...pagePatterns, ...apiPatterns]);
  return {
    fetch(request, env, ctx) {
      const { pathname } = new URL(request.url);
      const isApi = /^\/api(\/|$)/.test(pathname);
      if (env.CLOSED_FOR_RESTORE) return protect(request, closedForRestore(isApi));
      const requestId = crypto.randomUUID().slice(0, 8);
      return inLogScope({ requestId, route: `${request.method} ${routeOf(pathname)}` }, async () => {
        const shop = await shopOf(env);
        const context = {
          shop,
          requestId,
          address: addressOf(request),
          refuseFlood: () => refuseFlood(env.ACCOUNT_TRIES, request),
        };
        const response =
          insistOnHttps(request, shop.url, isApi) ??
          (await (isApi
            ? api.fetch(request, { ...context, ...apiPorts(env) }, ctx)
            : pages(request, context)));
        if (request.method !== "GET" && response.status < 400) ctx.waitUntil(shop.wakeRunners());
        return protect(request, response);
      });
    },
    async scheduled(_controller, env) {
      if (!env.CLOSED_FOR_RESTORE) await inLogScope({ route: "sweep" }, () => shopOf(env).then(sweep));
    },
  };
}

function apiPorts(env: Env): Pick<ApiBindings, "countCall" | "openSocket"> {
  return {
    countCall: async (key) => (await env.API_CALLS.limit({ key })).success,
    openSocket: (listener) => openSocket(env, listener),
  };
}

/** A 503, so that a webhook's sender tries again later. */
function closedForRestore(isApi: boolean): Response {
  const message = "The shop is closed for a few minutes. Please try again soon.";
  const init = { status: 503, headers: { "Retry-After": "120" } };
  return isApi ? Response.json({ code: "shop_closed", message }, init) : new Response(message, init);
}
