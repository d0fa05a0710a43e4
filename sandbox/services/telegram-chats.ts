import type { Surroundings } from "../stand-in";
import type { FloodControl } from "./telegram-flood";
import { type Content, escapeHtml } from "./telegram-rules";
import { splitMessage, type TelegramApp } from "./telegram-split";

export const BOT = { id: 1, is_bot: true, first_name: "Cedi Bundles", username: "CediSandboxBot" };

/** A private chat has the id of its person. */
export interface Person {
  id: number;
  first_name: string;
  last_name?: string;
  username?: string;
}

export interface ChatMessage extends Content {
  id: number;
  isFromBot: boolean;
}

/** What is on each person's screen, and what a person can do there. Each act gives the webhook's status. */
export class Chats {
  readonly files = new Map<string, Uint8Array>();
  /** The chats that have blocked the bot, and the channels that it is not an admin of. */
  readonly blocked = new Set<number | string>();
  readonly #messages = new Map<string, ChatMessage[]>();
  // The shop remembers ids across a restart of the sandbox, so they must not start again at 1.
  #lastId: number;

  constructor(
    private readonly around: Surroundings,
    private readonly flood: FloodControl,
    private readonly webhookSecret: () => string,
  ) {
    this.#lastId = Math.floor(Math.random() * 2 ** 30);
  }

  /** Oldest first. A channel goes by its `@name`. */
  messagesOf(chatId: number | string): ChatMessage[] {
    const messages = this.#messages.get(String(chatId)) ?? [];
    this.#messages.set(String(chatId), messages);
    return messages;
  }

  channels(): string[] {
    return [...this.#messages.keys()].filter((name) => /^[@-]/.test(name));
  }

  add(chatId: number | string, content: Content, isFromBot: boolean): ChatMessage {
    const message = { ...content, id: ++this.#lastId, isFromBot };
    this.messagesOf(chatId).push(message);
    return message;
  }

  /** A message as the Bot API gives it. */
  wire(
    chatId: number | string,
    { id, text, isFromBot }: Pick<ChatMessage, "id" | "text" | "isFromBot">,
  ): object {
    const chat = Number(chatId) > 0 ? { id: Number(chatId), type: "private" } : { id: -100, type: "channel" };
    return { message_id: id, date: this.#date(), chat, text, ...(isFromBot && { from: BOT }) };
  }

  /** A text that is too long for one message goes as several, cut as this app cuts. */
  async write(from: Person, text: string, repliesTo?: number, app: TelegramApp = "Android"): Promise<number> {
    const statuses: number[] = [];
    for (const part of splitMessage(text, app)) statuses.push(await this.#writePart(from, part, repliesTo));
    return statuses.find((status) => status !== 200) ?? 200;
  }

  #writePart(from: Person, text: string, repliesTo?: number): Promise<number> {
    const command = text.match(/^\/\w+(@\w+)?/)?.[0];
    const quoted = this.messagesOf(from.id).find(({ id }) => id === repliesTo);
    return this.post(from, text, {
      text,
      ...(command && { entities: [{ type: "bot_command", offset: 0, length: command.length }] }),
      ...(quoted && {
        reply_to_message: { ...this.wire(from.id, quoted), reply_markup: { inline_keyboard: quoted.rows } },
      }),
    });
  }

  attach(from: Person, name: string, bytes: Uint8Array, caption?: string): Promise<number> {
    const id = `file${++this.#lastId}`;
    this.files.set(id, bytes);
    const document = { file_id: id, file_unique_id: id, file_name: name, file_size: bytes.length };
    return this.post(from, `📎 ${name} ${caption ?? ""}`.trim(), { document, ...(caption && { caption }) });
  }

  /** A message of any kind, which reads as `shown` in the chat. */
  post(from: Person, shown: string, fields: object): Promise<number> {
    const { id } = this.add(from.id, { text: shown, html: escapeHtml(shown), rows: [] }, false);
    const chat = { ...from, type: "private" };
    this.flood.allowAnswer(from.id);
    return this.deliver({
      message: { message_id: id, date: this.#date(), chat, from: { ...from, is_bot: false }, ...fields },
    });
  }

  tap(from: Person, data: string, messageId: number): Promise<number> {
    const text = this.messagesOf(from.id).find(({ id }) => id === messageId)?.text ?? "";
    const message = this.wire(from.id, { id: messageId, text, isFromBot: true });
    const query = { id: String(++this.#lastId), chat_instance: String(from.id), data, message };
    this.flood.allowAnswer(from.id);
    return this.deliver({ callback_query: { ...query, from: { ...from, is_bot: false } } });
  }

  /** An update without an `update_id` gets a new one. */
  deliver(update: object): Promise<number> {
    return this.around.callShop("/api/webhooks/telegram", {
      headers: { "X-Telegram-Bot-Api-Secret-Token": this.webhookSecret() },
      body: JSON.stringify({ update_id: ++this.#lastId, ...update }),
    });
  }

  #date(): number {
    return Math.floor(this.around.now() / 1000);
  }
}
