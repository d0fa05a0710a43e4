// What ends a question that waits for its answer: a command, or a new order.
import type { MiddlewareFn } from "grammy";
import type { Message } from "grammy/types";
import { signsOfOrder } from "#domain/messaging/chat-orders";
import { awaitsSupport } from "#domain/office/inbox";
import type { BotContext, Conversation } from "./context";
import { html } from "./html";

/** The questions whose answer goes to a person, each with how to send an answer that looks like an order. */
const asksForMessage: Partial<Record<Conversation["step"], string>> = {
  support: "To send it to the shop instead, put /support before it.",
  support_reply: "To send it to them instead, type it as a reply to their message.",
  problem: "To report it instead, send /problem and say what went wrong.",
};

const orderFile = /\.(?:csv|tsv|txt|xlsx)$/i;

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

/**
 * The one rule for a message that comes while a question waits: a new order ends the question, as a
 * command does, and anything else is its answer. It comes before every conversation.
 */
export const endQuestionForOrder: MiddlewareFn<BotContext> = async (ctx, next) => {
  const { conversation, user } = ctx;
  if (conversation && user?.status === "Active" && (await isNewOrder(ctx, conversation))) {
    ctx.conversation = null;
    await ctx.expect(null);
    const otherWay = ctx.message?.text && asksForMessage[conversation.step];
    if (otherWay) await ctx.say(html`I read that as an order, and did not pass it on. ${otherWay}`);
  }
  return next();
};

async function isNewOrder({ shop, chatId, message }: BotContext, question: Conversation): Promise<boolean> {
  if (message?.document) return orderFile.test(message.document.file_name ?? "");
  const signs = message?.text && !message.text.startsWith("/") && signsOfOrder(message.text);
  if (!signs) return false;
  // A complaint may quote an order, and so may a pasted mobile-money message. No other answer can.
  if (!asksForMessage[question.step] && question.step !== "top_up_paid") return true;
  if (message.reply_to_message || signs.hasDoubt) return false;
  if (!signs.hasOtherWords) return true;
  // Once the shop has replied, no question is waiting, so even an order with names or greetings counts.
  return question.step === "support" && question.hasWritten && !(await awaitsSupport(shop, chatId));
}
