import { z } from "@hono/zod-openapi";
import { startLinking } from "#domain/messaging/telegram";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";

export const telegramEndpoints: Endpoint[] = [
  endpoint("post", "/telegram/link", {
    summary: "A one-use link. The Telegram chat that opens it can spend the caller's wallet",
    access: "user",
    answer: z.object({ url: z.string() }),
    handle: async ({ shop, user, session }) =>
      mapOk(await startLinking(shop, { user, session }), ({ url }) => ({ url })),
  }),
];
