import { Hono } from "hono";
import { mayCarryKeys } from "#values/loopback";
import { sandboxValues } from "../settings";
import type { StandIn, Surroundings } from "../stand-in";
import { BOT, Chats } from "./telegram-chats";
import { FloodControl } from "./telegram-flood";
import { CHAT_LINKS, chatPages } from "./telegram-page";
import { demand, readContent, TelegramRefusal, type TextCall, Violation } from "./telegram-rules";

export interface Command {
  command: string;
  description: string;
}

interface Webhook {
  url?: string;
  secret_token?: string;
  allowed_updates?: string[];
}

interface Call extends TextCall, Webhook {
  chat_id?: number | string;
  message_id?: number;
  callback_query_id?: string;
  file_id?: string;
  commands?: Command[];
  scope?: { chat_id?: number };
}

export interface TelegramStandIn extends StandIn {
  chats: Chats;
  flood: FloodControl;
  /** Each call that broke one of Telegram's rules. */
  violations: string[];
  /** Command menus, by chat. Everyone else's is under `default`. */
  menus: Map<number | "default", Command[]>;
  webhook: Webhook;
  /** Answers the next calls that send or edit a message with 429. */
  throttle(retryAfterSeconds: number, times?: number): void;
}

const BOT_PATH = `bot${sandboxValues("telegram").key}`;
const MAX_FILE_BYTES = 20 * 1024 * 1024;

/** The Bot API. It answers 429 to sends and edits that come too fast, and to all under the `refuse` fault. */
export function telegramStandIn(around: Surroundings): TelegramStandIn {
  const flood = new FloodControl(around.now);
  const webhook: Webhook = {};
  const chats = new Chats(
    around,
    flood,
    () => webhook.secret_token ?? sandboxValues("telegram").webhookSecret,
  );
  const violations: string[] = [];
  const menus: TelegramStandIn["menus"] = new Map();
  let waitSeconds = 5;

  function reach({ chat_id: chatId }: Call): number | string {
    demand(chatId, "chat_id is empty");
    const seconds = around.faults.strikes("refuse") ? flood.refuse(chatId, waitSeconds) : flood.admit(chatId);
    if (seconds > 0)
      throw new TelegramRefusal(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });
    if (!/^(-?\d+|@\w{4,32})$/.test(String(chatId)))
      throw new TelegramRefusal(400, "Bad Request: chat not found");
    if (!chats.blocked.has(chatId)) return chatId;
    const why = Number(chatId) > 0 ? "was blocked by the user" : "is not a member of the channel chat";
    throw new TelegramRefusal(403, `Forbidden: bot ${why}`);
  }

  const methods: Record<string, (call: Call) => unknown> = {
    getMe: () => BOT,
    sendMessage(call) {
      const chatId = reach(call);
      return chats.wire(chatId, chats.add(chatId, readContent(call), true));
    },
    editMessageText(call) {
      const [chatId, content] = [reach(call), readContent(call)];
      const message = chats.messagesOf(chatId).find(({ id }) => id === call.message_id);
      if (!message) throw new TelegramRefusal(400, "Bad Request: message to edit not found");
      if (!message.isFromBot) throw new TelegramRefusal(400, "Bad Request: message can't be edited");
      if (JSON.stringify([message.html, message.rows]) === JSON.stringify([content.html, content.rows]))
        throw new TelegramRefusal(400, "Bad Request: message is not modified");
      return chats.wire(chatId, Object.assign(message, content));
    },
    answerCallbackQuery({ callback_query_id: id, text = "" }) {
      demand(id, "query is too old and response timeout expired or query ID is invalid");
      demand(text.length <= 200, "MESSAGE_TOO_LONG");
      return true;
    },
    setMyCommands({ commands = [], scope }) {
      demand(commands.length <= 100, "BOT_COMMANDS_TOO_MUCH");
      for (const { command, description } of commands) {
        demand(/^[a-z0-9_]{1,32}$/.test(command), "BOT_COMMAND_INVALID");
        demand(description && description.length <= 256, "BOT_COMMAND_DESCRIPTION_INVALID");
      }
      menus.set(scope?.chat_id ?? "default", commands);
      return true;
    },
    deleteMyCommands: ({ scope }) => menus.delete(scope?.chat_id ?? "default") || true,
    setWebhook({ url = "", secret_token, allowed_updates = webhook.allowed_updates }) {
      // As a self-hosted Bot API server does, it takes plain HTTP from a shop on this computer.
      demand(mayCarryKeys(url), "bad webhook: An HTTPS URL must be provided for webhook");
      demand(/^[\w-]{0,256}$/.test(secret_token ?? ""), "secret token contains unallowed characters");
      Object.assign(webhook, { url, secret_token, allowed_updates });
      return true;
    },
    getWebhookInfo() {
      const { url = "", allowed_updates } = webhook;
      return { url, allowed_updates, has_custom_certificate: false, pending_update_count: 0 };
    },
    getFile({ file_id: id = "" }) {
      const size = chats.files.get(id)?.length;
      if (size === undefined) throw new TelegramRefusal(400, "Bad Request: invalid file_id");
      if (size > MAX_FILE_BYTES) throw new TelegramRefusal(400, "Bad Request: file is too big");
      return { file_id: id, file_unique_id: id, file_size: size, file_path: `documents/${id}` };
    },
  };

  const api = new Hono()
    .get("/file/:bot/documents/:id", (c) => {
      const bytes = c.req.param("bot") === BOT_PATH && chats.files.get(c.req.param("id"));
      return bytes ? new Response(Buffer.from(bytes)) : c.notFound();
    })
    .all("/:bot/:method", async (c) => {
      const { bot, method } = c.req.param();
      try {
        if (bot !== BOT_PATH) throw new TelegramRefusal(401, "Unauthorized");
        const run = Object.hasOwn(methods, method) && methods[method];
        if (!run) throw new TelegramRefusal(404, "Not Found");
        return c.json({ ok: true, result: run(await c.req.json<Call>().catch(() => ({}))) });
      } catch (error) {
        if (!(error instanceof TelegramRefusal)) throw error;
        const { status, message: description, parameters } = error;
        if (error instanceof Violation || status === 404) violations.push(`${method}: ${description}`);
        return c.json({ ok: false, error_code: status, description, parameters }, status);
      }
    });

  function throttle(retryAfterSeconds: number, times = 1): void {
    waitSeconds = retryAfterSeconds;
    around.faults.set("refuse", times);
  }

  return {
    api,
    pages: chatPages(chats),
    links: CHAT_LINKS,
    chats,
    flood,
    violations,
    menus,
    webhook,
    throttle,
  };
}
