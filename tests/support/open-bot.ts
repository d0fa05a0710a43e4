import { expect, inject, onTestFinished } from "vitest";
import type { User } from "#domain/people/accounts";
import { chatLinks } from "#tables/messaging/telegram";
import { assert } from "#values/assert";
import type { Button } from "../../sandbox/services/telegram-rules";
import type { TelegramApp } from "../../sandbox/services/telegram-split";
import { telegramMisfits } from "../vendors/telegram-spec";
import { openShopWithServices } from "./open-services";

/** One of the bot's messages, as it stood when it was read. */
export interface BotMessage {
  id: number;
  /** Without its formatting. */
  text: string;
  html: string;
  buttons: Button[];
  /** The buttons' texts. */
  labels: string[];
}

export type TestChat = Awaited<ReturnType<Awaited<ReturnType<typeof openBot>>["chatOf"]>>;

/** As `openShopWithServices`, with chats. The test fails if any request breaks one of Telegram's rules. */
export async function openBot(settings: Record<string, string> = {}) {
  const opened = await openShopWithServices(settings);
  const { shop, sandbox } = opened;
  const { chats, violations } = sandbox.telegram;
  const spec = inject("telegramSpec");
  onTestFinished(() => {
    const misfits = spec ? opened.calls.flatMap((call) => telegramMisfits(spec, call)) : [];
    expect([...violations, ...misfits]).toEqual([]);
  });
  // Real ids do not fit in 32 bits.
  let lastChatId = 7_000_000_000;

  /** What the bot has said in a chat, or in a channel by its `@name`. Oldest first. */
  function messagesIn(chatId: number | string): BotMessage[] {
    return chats
      .messagesOf(chatId)
      .filter(({ isFromBot }) => isFromBot)
      .map(({ id, text, html, rows }) => {
        const buttons = rows.flat();
        return { id, text, html, buttons, labels: buttons.map((button) => button.text) };
      });
  }

  /** A chat that is linked to `user`, or a stranger's. Each act gives the bot's last message after it. */
  async function chatOf(user: Pick<User, "id" | "username"> | null, name = user?.username ?? "Stranger") {
    const id = ++lastChatId;
    const from = { id, first_name: name };
    if (user)
      await shop.db.insert(chatLinks).values({ chatId: id, userId: user.id, name, createdAt: shop.now() });

    const last = (): BotMessage =>
      messagesIn(id).at(-1) ?? { id: 0, text: "", html: "", buttons: [], labels: [] };
    async function answer(delivery: Promise<number>): Promise<BotMessage> {
      expect(await delivery).toBe(200);
      return last();
    }

    return {
      id,
      from,
      last,
      get messages(): BotMessage[] {
        return messagesIn(id);
      },
      send: (text: string, app?: TelegramApp) => answer(chats.write(from, text, undefined, app)),
      reply: (to: Pick<BotMessage, "id">, text: string) => answer(chats.write(from, text, to.id)),
      /** Taps the button with this label, or else one that contains it. A message read earlier keeps its buttons. */
      tap(label: string | RegExp, message = last()): Promise<BotMessage> {
        const button =
          message.buttons.find(({ text }) => text === label) ??
          message.buttons.find(({ text }) =>
            typeof label === "string" ? text.includes(label) : label.test(text),
          );
        assert(button?.callback_data, `"${message.text}" has a button ${label} among [${message.labels}]`);
        return answer(chats.tap(from, button.callback_data, message.id));
      },
      tapData: (data: string, message: Pick<BotMessage, "id"> = last()) =>
        answer(chats.tap(from, data, message.id)),
      sendFile: (name: string, bytes: Uint8Array | string, caption?: string) =>
        answer(chats.attach(from, name, Buffer.from(bytes), caption)),
      /** A message that is not text, such as `{ sticker: {} }`. */
      sendOther: (fields: object) => answer(chats.post(from, "Attachment", fields)),
      /** Without an `update_id`, it gets a new one. */
      sendUpdate: (update: object) => answer(chats.deliver(update)),
      /** From now on Telegram answers 403 for this chat. */
      block: () => void chats.blocked.add(id),
      unblock: () => void chats.blocked.delete(id),
    };
  }

  return { ...opened, chatOf, messagesIn };
}
