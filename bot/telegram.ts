import { Api, type ApiClientOptions, Composer, GrammyError } from "grammy";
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
  purpose: "The shop's bot: buying in a chat, support, and alerts for admins.",
  port: botPort,
  settings: {
    key: {
      name: "TELEGRAM_BOT_TOKEN",
      question: "The Telegram bot's token",
      label: "Bot token",
      help: "In Telegram, send /newbot to @BotFather, or /token for a bot that you have. Saving it registers the webhook.",
      refusePasted: (token) =>
        /^\d+:[\w-]+$/.test(token)
          ? undefined
          : "A token is digits, a colon and then letters. Copy all of it from @BotFather.",
    },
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
  checkKey: (settings, fetch) =>
    apiOf(settings, fetch)
      .getMe()
      .then(
        () => ({ vendor: "Telegram", verdict: "accepted" }),
        (error: unknown) => ({ vendor: "Telegram", verdict: verdictOf(error) }),
      ),
  registerWebhook,
};

/** Always sent, since Telegram keeps the previous list when there is none. */
export const allowedUpdates = ["message", "edited_message", "callback_query", "my_chat_member"] as const;

const vendorUrl = "https://api.telegram.org";

function apiOf({ key, url: apiRoot = vendorUrl }: TelegramSettings, fetch: Fetch): Api {
  const viaRequest = (url: string, init: RequestInit): Promise<Response> => fetch(new Request(url, init));
  return new Api(key, { apiRoot, timeoutSeconds: 10, fetch: viaRequest as ApiClientOptions["fetch"] });
}

function verdictOf(error: unknown): "refused" | "unclear" | "unreachable" {
  if (!(error instanceof GrammyError)) return "unreachable";
  return error.error_code === 401 || error.error_code === 404 ? "refused" : "unclear";
}

async function registerWebhook(
  settings: TelegramSettings,
  fetch: Fetch,
  url: string,
): Promise<string | null> {
  const { key, webhookSecret } = settings;
  if (!webhookSecret) return "The webhook has no secret: save the token again to make one.";
  try {
    await apiOf(settings, fetch).setWebhook(url, {
      secret_token: webhookSecret,
      allowed_updates: allowedUpdates,
    });
    return null;
  } catch (error) {
    // A network error's message quotes the URL, which holds the token.
    if (!(error instanceof GrammyError)) return "Telegram did not answer.";
    const said = error.description.replaceAll(key, "…").replaceAll(webhookSecret, "…").slice(0, 200);
    return `Telegram said “${said}”.`;
  }
}

const updateSchema = z.looseObject({ update_id: z.int() });

function telegram(settings: TelegramSettings, fetch: Fetch): Bot {
  const { key: token, url: apiRoot = vendorUrl, webhookSecret } = settings;
  const api = apiOf(settings, fetch);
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
    async tell(chatId, text) {
      await api
        .sendMessage(chatId, text, { link_preview_options: { is_disabled: true } })
        .catch(() => undefined);
    },
    async download(fileId, maxBytes) {
      try {
        const { file_path: path, file_size: size = 0 } = await api.getFile(fileId);
        // A message need not state its file's size.
        if (size > maxBytes) return "too large";
        const response = await fetch(
          new Request(`${apiRoot}/file/bot${token}/${path}`, { signal: AbortSignal.timeout(20_000) }),
        );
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
