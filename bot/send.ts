import { type Api, GrammyError, type InlineKeyboard } from "grammy";
import type { InlineKeyboardButton } from "grammy/types";
import type { Port, Shop, Write } from "#domain/kernel";
import { done, handle, type JobOutcome } from "#domain/kernel/outbox";
import {
  chatMessageJob,
  dropQueuedEdits,
  isBlocked,
  markBlocked,
  queueMessage,
  startChatWait,
  type Telegram,
  telegramPort,
  waitForChat,
} from "#domain/messaging/telegram";
import { assert } from "#values/assert";
import { type Html, html } from "./html";

/** The domain's port, with what only the bot itself uses. */
export interface Bot extends Telegram {
  api: Api;
  /** A file that someone sent, or undefined when it cannot be had just now. */
  download(fileId: string, maxBytes: number): Promise<Uint8Array | "too large" | undefined>;
}

export const botPort = telegramPort as Port<Bot>;

/** A message to send, as plain data so that it can wait in the outbox. */
export interface Outgoing {
  /** A chat, or a channel's `@name`. */
  chatId: number | string;
  text: string;
  buttons: InlineKeyboardButton[][];
  /** The message that it replaces. */
  edits?: number | undefined;
}

export function outgoing(
  chatId: number | string,
  text: Html | string,
  keyboard?: InlineKeyboard,
  edits?: number,
): Outgoing {
  return {
    chatId,
    text: html`${text}`.text,
    buttons: keyboard?.inline_keyboard.filter((row) => row.length > 0) ?? [],
    edits,
  };
}

/** The outcome for the job that sent it, with the message's id when a new one arrived. */
export type Sent = JobOutcome & {
  messageId?: number;
  /** Telegram refused the token, so every other message would fail in the same way. */
  isAboutBot?: boolean;
};

/**
 * Makes one try, unless Telegram has told this chat to wait. A chat that has blocked the bot counts as
 * done, and is not written to again. Telegram has no idempotency keys, so retrying after a lost reply can
 * deliver a message twice.
 */
export function send(shop: Shop, message: Outgoing): Promise<Sent> {
  return sendInTurn(shop, message, dropQueuedEdits(shop, message));
}

/**
 * Sends a reply to someone who is waiting: at once, or through the outbox if Telegram will not take it now.
 * Returns the message's id, or undefined for a new message that was queued.
 */
export async function sendNow(shop: Shop, message: Outgoing): Promise<number | undefined> {
  const sent = await send(shop, message);
  if (sent.end !== "done") await queueMessage(shop, message, sent.end === "again" ? sent.afterMs : 0);
  return message.edits ?? sent.messageId;
}

export const sendQueued = handle(chatMessageJob, async (shop, message) => {
  if (typeof message.chatId === "number" && (await isBlocked(shop, message.chatId))) return done;
  return sendInTurn(shop, message as Outgoing);
});

/** Every send and edit passes here, so none can ignore a `retry_after`. */
async function sendInTurn(shop: Shop, message: Outgoing, writes: Write[] = []): Promise<Sent> {
  const { chatId, text, buttons, edits } = message;
  const waitMs = await waitForChat(shop, chatId, writes);
  if (waitMs > 0) return { end: "again", afterMs: waitMs };
  const api = apiOf(shop);
  const options = {
    parse_mode: "HTML",
    link_preview_options: { is_disabled: true },
    reply_markup: { inline_keyboard: buttons },
  } as const;
  try {
    if (!edits) return { end: "done", messageId: (await api.sendMessage(chatId, text, options)).message_id };
    await api.editMessageText(chatId, edits, text, options);
    return done;
  } catch (error) {
    // A network error's message quotes the URL, which holds the token.
    if (!(error instanceof GrammyError)) return { end: "failed", problem: "Telegram did not answer." };
    const { error_code: status, description, parameters } = error;
    const retryAfterMs = (parameters.retry_after ?? 5) * 1000;
    if (status === 429) return { end: "again", afterMs: await startChatWait(shop, chatId, retryAfterMs) };
    if (/not modified|message to edit not found|can't be edited/.test(description)) return done;
    if (status === 403 && typeof chatId === "number" && chatId > 0)
      return markBlocked(shop, chatId).then(() => done);
    const problem = `Telegram said ${status}: ${description}`;
    return { end: status >= 500 ? "failed" : "dead", problem, isAboutBot: status === 401 || status === 404 };
  }
}

export function apiOf(shop: Shop): Api {
  const bot = botPort.of(shop);
  assert(bot, "the shop has a bot");
  return bot.api;
}
