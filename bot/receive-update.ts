import { type Api, Context, type MiddlewareFn } from "grammy";
import type { Update, UserFromGetMe } from "grammy/types";
import type { Shop } from "#domain/kernel";
import { markBlocked, recordUpdate, type Sender, setConversation } from "#domain/messaging/telegram";
import type { BotContext, Conversation } from "./context";
import { outgoing, sendNow } from "./send";

/** Drops repeated updates and those from outside a private chat, and fills in the context of the rest. */
export const receiveUpdate: MiddlewareFn<BotContext> = async (ctx, next) => {
  const { shop, chat, from, callbackQuery, myChatMember } = ctx;
  if (chat?.type !== "private" || from?.id !== chat.id) return;
  const { isRepeat, ...sender } = await recordUpdate(shop, ctx.update.update_id, chat.id);
  if (isRepeat) return;
  if (myChatMember) return myChatMember.new_chat_member.status === "kicked" && markBlocked(shop, chat.id);

  fillContext(ctx, sender);
  // The button's spinner is stopped at once. If it is too late for that, the tap is still handled.
  const answered = callbackQuery && ctx.answerCallbackQuery().catch(() => undefined);
  await Promise.all([next(), answered]);
};

/** Placeholder bot info. `normalizeCommands` strips the bot's name from commands, so nothing needs `getMe`. */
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
