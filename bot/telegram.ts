import { Api, type ApiClientOptions, Composer } from "grammy";
import type { Update } from "grammy/types";
import { z } from "zod";
import {
  badSignature,
  type Fetch,
  hashToken,
  isSecret,
  logError,
  type ServiceAccount,
  type ServiceDescription,
  type Shop,
} from "#domain/kernel";
import { ok, refuse } from "#values/result";
import { commands, menuFor } from "./commands";
import { conversations } from "./conversations";
import { html } from "./html";
import { holdPastes } from "./pastes";
import { newContext, receiveUpdate } from "./receive-update";
import { type Bot, botPort } from "./send";

type TelegramSettings = ServiceAccount & { webhookSecret?: string; chatUrl?: string };

export const telegramService: ServiceDescription<TelegramSettings, Bot> = {
  name: "telegram",
  label: "Telegram",
  port: botPort,
  settings: {
    key: { name: "TELEGRAM_BOT_TOKEN", question: "The Telegram bot's token" },
    url: { name: "TELEGRAM_API_URL" },
    chatUrl: { name: "TELEGRAM_CHAT_URL" },
    webhookSecret: {
      name: "TELEGRAM_WEBHOOK_SECRET",
      schema: z.string().regex(/^[\w-]{1,256}$/, "may hold only letters, digits, _ and -"),
      isGenerated: true,
    },
  },
  webhook: {
    path: "/webhooks/telegram",
    summary: "An update for the bot, with its secret in `X-Telegram-Bot-Api-Secret-Token`",
  },
  connect: telegram,
};

const updateSchema = z.looseObject({ update_id: z.int() });

function telegram(settings: TelegramSettings, fetch: Fetch): Bot {
  const { key: token, url: apiRoot = "https://api.telegram.org", webhookSecret } = settings;
  const viaRequest = (url: string, init: RequestInit): Promise<Response> => fetch(new Request(url, init));
  const api = new Api(token, { apiRoot, timeoutSeconds: 10, fetch: viaRequest as ApiClientOptions["fetch"] });
  return {
    api,
    chatUrl: settings.chatUrl,
    fingerprint: hashToken(JSON.stringify([token, commands])),
    registerCommands: () => api.setMyCommands(menuFor("linked")).catch(() => false),
    username: () =>
      api.getMe().then(
        (me) => me.username,
        () => null,
      ),
    async download(fileId, maxBytes) {
      try {
        const { file_path: path, file_size: size = 0 } = await api.getFile(fileId);
        // A message need not state its file's size.
        if (size > maxBytes) return "too large";
        const response = await viaRequest(`${apiRoot}/file/bot${token}/${path}`, {
          signal: AbortSignal.timeout(20_000),
        });
        return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
      } catch {
        return undefined;
      }
    },
    async receive(shop, { headers, body }) {
      if (!isSecret(headers.get("X-Telegram-Bot-Api-Secret-Token"), webhookSecret)) return badSignature;
      const update = updateSchema.safeParse(
        await new Response(Buffer.from(body)).json().catch(() => undefined),
      );
      if (!update.success) return refuse("invalid_input", "The body is not a Telegram update.");
      await answer(shop, api, update.data as Update);
      return ok({});
    },
  };
}

const bot = new Composer(receiveUpdate, holdPastes, conversations).middleware();

async function answer(shop: Shop, api: Api, update: Update): Promise<void> {
  const ctx = newContext(shop, api, update);
  try {
    await bot(ctx, async () => {});
  } catch (error) {
    // If the update was not yet recorded, throwing makes Telegram send it again. Otherwise it is acknowledged
    // despite the error, since a failing update would block the chat's later ones.
    if (!ctx.say) throw error;
    logError("A Telegram update failed", error, { updateId: update.update_id });
    await ctx.say(html`Something went wrong on our side. Check /orders before you try again.`);
  }
}
