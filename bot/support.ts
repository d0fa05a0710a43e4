import { Composer, InlineKeyboard } from "grammy";
import type { Message } from "grammy/types";
import { handle } from "#domain/kernel/outbox";
import { signsOfOrder } from "#domain/messaging/chat-orders";
import { answerSupport, supportReplyJob, writeToSupport } from "#domain/office/inbox";
import { adminsOnly, isAdmin } from "#domain/people/accounts";
import { getShopInfo, supportEntries } from "#domain/people/shop-settings";
import type { BotContext } from "./context";
import { type Html, html, lines } from "./html";
import { outgoing, send } from "./send";

const writeButton = "support:write";
const replyButton = /^support:reply:(\w+)$/;

/** Open to anyone: someone who is not linked, or is banned, needs it most. */
export const support = new Composer<BotContext>();

const ask = html`Type your message and I will pass it to the shop. Quote the reference of your order or top-up.`;
const askAboutPayment = html`Trouble with a payment? Type the amount, the time and its reference or transaction ID, and I will pass it to the shop. A rejected order's price is already back in your wallet.`;

support.command("support", (ctx) => (ctx.match ? passToShop(ctx, ctx.match) : invite(ctx, ask)));
support.command("paysupport", (ctx) =>
  ctx.match ? passToShop(ctx, ctx.match) : invite(ctx, askAboutPayment),
);
support.hears("/start support", (ctx) => invite(ctx, ask));
support.callbackQuery(writeButton, (ctx) => invite(ctx, ask));

support.callbackQuery(replyButton, async (ctx) => {
  if (!ctx.user || !isAdmin(ctx.user)) return ctx.say(adminsOnly.message);
  await ctx.expect({ step: "support_reply", messageId: ctx.match[1] ?? "" });
  await ctx.say(html`Type your reply, or /cancel.`);
});

support.on("message", async (ctx, next) => {
  const { conversation, message } = ctx;
  if (message.text?.startsWith("/")) return next();
  const quoted = buttonsOf(message.reply_to_message);
  const answers =
    quoted.map((data) => replyButton.exec(data)?.[1]).find(Boolean) ??
    (conversation?.step === "support_reply" ? conversation.messageId : undefined);
  if (!answers && conversation?.step !== "support" && !quoted.includes(writeButton)) return next();
  if (message.text === undefined)
    return ctx.say(html`That was not sent. I can pass on only text, so please type it.`);
  return answers ? reply(ctx, answers, message.text) : passToShop(ctx, message.text);
});

function buttonsOf(message: Pick<Message, "reply_markup"> | undefined): string[] {
  const buttons = message?.reply_markup?.inline_keyboard.flat() ?? [];
  return buttons.flatMap((button) => ("callback_data" in button ? button.callback_data : []));
}

async function invite(ctx: BotContext, question: Html): Promise<void> {
  await ctx.expect({ step: "support", hasWritten: false });
  await ctx.say(lines(question, "Never share your password or mobile-money PIN.", ...(await otherWays(ctx))));
}

async function passToShop(ctx: BotContext, text: string): Promise<void> {
  const { shop, chatId, user, from, conversation } = ctx;
  const name = [from?.first_name, from?.last_name].filter(Boolean).join(" ");
  const sent = await writeToSupport(shop, { chatId, name, user }, text);
  if (!sent.ok) return ctx.say(lines(sent.message, ...(await otherWays(ctx))));
  await ctx.expect({ step: "support", hasWritten: true });
  const signs = user && signsOfOrder(text);
  await ctx.say(
    lines(
      conversation?.step === "support" && conversation.hasWritten
        ? "Sent to the shop too. /cancel when you have finished."
        : "Sent to the shop. The answer will come here. Write more, or /cancel when you have finished.",
      signs &&
        !signs.hasDoubt &&
        "If that was an order, nothing was bought: send it again with /buy before it.",
    ),
  );
}

async function reply(ctx: BotContext, messageId: string, text: string): Promise<void> {
  const sent = ctx.user ? await answerSupport(ctx.shop, ctx.user, messageId, text) : adminsOnly;
  await ctx.expect(null);
  await ctx.say(sent.ok ? "Your reply is on its way." : sent.message);
}

async function otherWays({ shop }: BotContext): Promise<string[]> {
  return supportEntries(await getShopInfo(shop)).map(
    ({ label, href, detail }) => `${label}: ${href.startsWith("http") ? href : detail}`,
  );
}

export const sendSupportReply = handle(supportReplyJob, (shop, { chatId, text }) => {
  const reply = lines(html`<b>Reply from the shop</b>`, text);
  return send(shop, outgoing(chatId, reply, new InlineKeyboard().text("Write back", writeButton)));
});
