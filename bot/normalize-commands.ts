import type { MiddlewareFn } from "grammy";
import type { Message } from "grammy/types";
import type { BotContext } from "./context";

/** Lower-cases a command and strips the bot's name from it. Any command ends the waiting question. */
export const normalizeCommands: MiddlewareFn<BotContext> = async (ctx, next) => {
  if (ctx.message?.text?.startsWith("/")) {
    normalize(ctx.message);
    if (ctx.conversation) await ctx.expect(null);
  }
  return next();
};

/** Phones capitalise a command, and one that is copied from a group carries the bot's name. */
function normalize(message: Message): void {
  const [typed, name] = message.text?.match(/^(\/\w+)(?:@\w+)?/) ?? [];
  if (!typed || !name || typed === name.toLowerCase()) return;
  message.text = name.toLowerCase() + message.text?.slice(typed.length);
  message.entities = [{ type: "bot_command", offset: 0, length: name.length }];
}
