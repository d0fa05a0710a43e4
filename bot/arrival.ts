import { type Api, Context, type MiddlewareFn } from "grammy";
import type { Update, UserFromGetMe } from "grammy/types";
import type { Shop } from "#domain/kernel/shop";
import { markBlocked, type Sender, setConversation, takeUpdate } from "#domain/messaging/telegram/chats";
import type { BotContext, Conversation } from "./context";
import { outgoing, sendNow } from "./send";

/** Lets through each update from a private chat once, and fills in its context. */
export const arrival: MiddlewareFn<BotContext> = async (ctx, next) => {
  const { shop, chat, from, callbackQuery, myChatMember } = ctx;
  if (chat?.type !== "private" || from?.id !== chat.id) return;
  const { isRepeat, ...sender } = await takeUpdate(shop, ctx.update.update_id, chat.id);
  if (isRepeat) return;
  if (myChatMember) return myChatMember.new_chat_member.status === "kicked" && markBlocked(shop, chat.id);

  fillContext(ctx, sender);
  // The tap's spinner is stopped at once. Being too late for that is no reason to drop the tap.
  const answered = callbackQuery && ctx.answerCallbackQuery().catch(() => undefined);
  await Promise.all([next(), answered]);
};

/** `tidyCommands` takes the bot's name off a command, so nothing needs `getMe`. */
const anonymous = { username: "" } as UserFromGetMe;

export function newContext(shop: Shop, api: Api, update: Update): BotContext {
  return Object.assign(new Context(update, api, anonymous), { shop }) as BotContext;
}

export function fillContext(ctx: BotContext, { user, conversation }: Sender): void {
  const { shop, chatId, callbackQuery } = ctx;
  ctx.user = user;
  ctx.conversation = conversation as Conversation | null;
  ctx.expect = (state) => setConversation(shop, chatId, state);
  ctx.say = async (text, keyboard) => void (await sendNow(shop, outgoing(chatId, text, keyboard)));
  ctx.show = async (text, keyboard) =>
    void (await sendNow(shop, outgoing(chatId, text, keyboard, callbackQuery?.message?.message_id)));
}
