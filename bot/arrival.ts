import type { MiddlewareFn } from "grammy";
import type { Message } from "grammy/types";
import { markBlocked, setConversation, takeUpdate } from "#domain/telegram/chats";
import type { BotContext, Conversation } from "./context";
import { outgoing, sendNow } from "./send";

/** Lets through each update from a private chat once, and fills in its context. */
export const arrival: MiddlewareFn<BotContext> = async (ctx, next) => {
  const { shop, chat, from, callbackQuery, myChatMember } = ctx;
  if (chat?.type !== "private" || from?.id !== chat.id) return;
  const { isRepeat, user, conversation } = await takeUpdate(shop, ctx.update.update_id, chat.id);
  if (isRepeat) return;
  if (myChatMember) return myChatMember.new_chat_member.status === "kicked" && markBlocked(shop, chat.id);

  ctx.user = user;
  ctx.conversation = conversation as Conversation | null;
  ctx.expect = (state) => setConversation(shop, chat.id, state);
  ctx.say = async (text, keyboard) => void (await sendNow(shop, outgoing(chat.id, text, keyboard)));
  ctx.show = async (text, keyboard) =>
    void (await sendNow(shop, outgoing(chat.id, text, keyboard, callbackQuery?.message?.message_id)));

  if (ctx.message?.text) tidyCommand(ctx.message);
  if (conversation && ctx.message?.text?.startsWith("/")) await ctx.expect(null);
  // The tap's spinner is stopped at once. Being too late for that is no reason to drop the tap.
  const answered = callbackQuery && ctx.answerCallbackQuery().catch(() => undefined);
  await Promise.all([next(), answered]);
};

/** Phones capitalise a command, and one that is copied from a group carries the bot's name. */
function tidyCommand(message: Message): void {
  const [typed, name] = message.text?.match(/^(\/\w+)(?:@\w+)?/) ?? [];
  if (!typed || !name || typed === name.toLowerCase()) return;
  message.text = name.toLowerCase() + message.text?.slice(typed.length);
  message.entities = [{ type: "bot_command", offset: 0, length: name.length }];
}
