import { type RouteConfig, z } from "@hono/zod-openapi";
import { type LiveEvent, maxMessagesAtOnce, sessionEndedCode } from "#values/live";
import { refusalResponses } from "../describe";

const events: Record<LiveEvent, string> = {
  CurrUserUpdated: "the caller, after a change of balance, level or details",
  userUpdated: "any user, for an Admin",
  noticeUpdated: "the notice and the mobile-money details",
  productsUpdated: "a product, at the caller's prices",
  ordersUpdated: "one of the caller's orders, or anyone's for an Admin",
  rechargeUpdated: "one of the caller's top-ups, or anyone's for an Admin",
};

/** The socket's entry in the OpenAPI document. */
export function describeLive(): RouteConfig {
  const message = z
    .object({
      event: z.enum(Object.keys(events)),
      data: z.looseObject({}).describe("The record as the API gives it. It replaces the one with its `_id`."),
      omitted: z.int().optional().describe("How many more records changed with this one and were not sent."),
    })
    .openapi("LiveMessage");
  return {
    method: "get",
    path: "/live",
    operationId: "getLive",
    tags: ["Service"],
    summary: "Live updates, over a WebSocket",
    description: [
      `Needs a signed-in user. Missed messages are not sent again, so refetch after reconnecting. The text \`ping\` is answered with \`pong\`. Close code ${sessionEndedCode} means that the session is over.`,
      `One change sends at most ${maxMessagesAtOnce} messages of an event. If it touched more records, the last message has \`omitted\`: refetch the list.`,
      ...Object.entries(events).map(([event, data]) => `\`${event}\`: ${data}.`),
    ].join("\n\n"),
    security: [{ bearer: [] }, { cookie: [] }],
    responses: {
      101: {
        description: "Connected. Each message is JSON.",
        content: { "application/json": { schema: message } },
      },
      ...refusalResponses,
    },
  };
}
