import { Composer, InlineKeyboard } from "grammy";
import { getProblemNews } from "#domain/chat-orders/problem-news";
import { listOwnOrders } from "#domain/orders/list-orders";
import { getReceipt } from "#domain/orders/receipt";
import { done, type JobHandler } from "#domain/outbox/job";
import { addToProblem, reportProblem } from "#domain/problems/report-problem";
import { formatCedis } from "#values/money";
import { describeRefund } from "#values/refunds";
import type { UserContext } from "./context";
import { html, lines, shorten } from "./html";
import { orderName, receiptLink } from "./order-words";
import { outgoing, send } from "./send";

declare module "./context" {
  interface Steps {
    problem: { reference: string };
  }
}

/** `/problem`, and the button under an order or under the shop's answer. */
export const reportingProblems = new Composer<UserContext>();

/** About one phone screen. */
const ordersOffered = 5;

export function problemButtonData(reference: string): string {
  return `problem:${reference}`;
}

reportingProblems.command("problem", (ctx) => {
  const [, name, message] = /^(\S+)\s*(.*)$/s.exec(ctx.match.trim()) ?? [];
  if (!name) return offerOrders(ctx);
  return message ? pass(ctx, name, message) : ask(ctx, name);
});

reportingProblems.callbackQuery(/^problem:(\w{1,32})$/, (ctx) => ask(ctx, ctx.match[1] ?? ""));

reportingProblems.on("message", (ctx, next) => {
  const { conversation, message } = ctx;
  if (conversation?.step !== "problem" || message.text?.startsWith("/")) return next();
  if (message.text === undefined)
    return ctx.say(html`I can pass on only text, so please type what went wrong.`);
  return pass(ctx, conversation.reference, message.text);
});

async function offerOrders(ctx: UserContext): Promise<void> {
  const page = await listOwnOrders(ctx.shop, ctx.user, { size: ordersOffered });
  if (!page.ok) return ctx.say(html`${page.message}`);
  if (page.value.rows.length === 0)
    return ctx.say(html`You have no orders yet. For anything else, send /support.`);
  const rows = page.value.rows.map((order) => [
    InlineKeyboard.text(shorten(orderName(order), 50), problemButtonData(order.reference)),
  ]);
  return ctx.say(
    html`Which order? For an older one, send /problem and its reference.`,
    InlineKeyboard.from(rows),
  );
}

async function ask(ctx: UserContext, name: string): Promise<void> {
  const receipt = await getReceipt(ctx.shop, ctx.user, name);
  if (!receipt.ok) return ctx.say(html`${receipt.message} Send /problem to choose one.`);
  const { order } = receipt.value;
  await ctx.expect({ step: "problem", reference: order.reference });
  return ctx.say(html`Type your message about ${orderName(order)}, or /cancel.`);
}

async function pass(ctx: UserContext, name: string, message: string): Promise<void> {
  let sent = await reportProblem(ctx.shop, ctx.user, name, message);
  if (!sent.ok && sent.code === "problem_open") sent = await addToProblem(ctx.shop, ctx.user, name, message);
  // A message that is too long can be sent again, shorter.
  if (sent.ok || sent.code !== "invalid_input") await ctx.expect(null);
  if (sent.ok) return ctx.say(html`Sent to the shop. The answer will come here, and show on the receipt.`);
  return ctx.say(html`${sent.message}${sent.code === "not_found" && " Send /problem to choose one."}`);
}

export const tellProblemAnswered: JobHandler = async (shop, job) => {
  const news = await getProblemNews(shop, job.subject);
  if (!news) return done;
  const { note, order, chatId, balancePesewas } = news;
  const isReply = note.kind === "replied";
  const text = lines(
    html`<b>${isReply ? "The shop replied about your order" : "The shop closed your problem"}</b>`,
    html`${orderName(order)} · <code>${order.reference}</code>`,
    note.text !== "" && html`<blockquote>${note.text}</blockquote>`,
    note.kind === "refunded" &&
      `${describeRefund(order, "is back in")} Balance: ${formatCedis(balancePesewas)}`,
  );
  const keyboard = receiptLink(shop, order);
  if (isReply) keyboard.text("Write back", problemButtonData(order.reference));
  return send(shop, outgoing(chatId, text, keyboard));
};
