import { z } from "@hono/zod-openapi";
import { listRoutes, type RouteState, setRoute } from "#domain/fulfilment/delivery";
import { networks } from "#values/networks";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";

/** More than there are suppliers, so that a repeated or unknown one gets its own refusal. */
const maxListed = 20;

const routeInput = z.object({
  network: z.enum(networks),
  suppliers: z
    .array(z.string())
    .max(maxListed)
    .openapi({
      description: "In the order in which they are tried. Empty means by hand.",
      example: ["datamart", "hubnet"],
    }),
});

const routeJson = routeInput
  .extend({
    working: z
      .array(z.string())
      .openapi({ description: "Those of them that are connected, and neither down nor out of funds." }),
    paused: z.boolean(),
  })
  .openapi("Route");

export const routeEndpoints: Endpoint[] = [
  endpoint("get", "/admin/routes", {
    summary: "List each network's suppliers",
    access: "admin",
    answer: z.array(routeJson),
    handle: async ({ shop, user }) =>
      mapOk(await listRoutes(shop, user), (routes) => routes.map(toRouteJson)),
  }),
  endpoint("put", "/admin/routes", {
    summary: "Set the suppliers that a network's waiting and future orders go to",
    access: "admin",
    body: routeInput,
    answer: routeJson,
    handle: async ({ shop, user, body }) =>
      mapOk(await setRoute(shop, user, body.network, body.suppliers), toRouteJson),
  }),
];

function toRouteJson({ network, suppliers, working, isPaused }: RouteState): z.infer<typeof routeJson> {
  return { network, suppliers, working, paused: isPaused };
}
