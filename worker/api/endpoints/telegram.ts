import { z } from "@hono/zod-openapi";
import { badSignature } from "#domain/kernel/crypto/webhook";
import { startLinking } from "#domain/messaging/telegram/links";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import type { Webhook } from "../webhook";

export const telegramEndpoints: Endpoint[] = [
  endpoint({
    method: "post",
    path: "/telegram/link",
    summary: "A one-use link. The Telegram chat that opens it can spend the caller's wallet",
    access: "user",
    answer: z.object({ url: z.string() }),
    handle: async ({ shop, user, session }) =>
      mapOk(await startLinking(shop, { user, session }), ({ url }) => ({ url })),
  }),
];

export const telegramWebhook: Webhook = {
  name: "telegram",
  summary: "An update for the bot, with its secret in `X-Telegram-Bot-Api-Secret-Token`",
  handle: async (shop, call) => shop.services.telegram?.receive(shop, call) ?? badSignature,
};
