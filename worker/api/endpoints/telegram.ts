import { badSignature } from "#domain/core/webhook";
import type { Webhook } from "../webhook";

export const telegramWebhook: Webhook = {
  name: "telegram",
  summary: "An update for the bot, with its secret in `X-Telegram-Bot-Api-Secret-Token`",
  handle: async (shop, call) => shop.services.telegram?.receive(shop, call) ?? badSignature,
};
