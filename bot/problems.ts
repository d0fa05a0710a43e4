import { Composer, InlineKeyboard } from "grammy";
import { done, handle } from "#domain/kernel/outbox";
import { getProblemNotification, lookUpReference, problemChatJob } from "#domain/messaging/chat-orders";
import { type BuyerOrder, listOwnOrders } from "#domain/selling/orders";
import { addToProblem, getProblem, reportProblem } from "#domain/selling/problems";
import { formatPhone, parsePhone } from "#values/phone";
import { causeLabels, problemCauses, wrongNumberAdvice } from "#values/problem-causes";
import { describeRefund } from "#values/refunds";
import { plural } from "#values/text";
import { balanceText } from "./balance-words";
import type { UserContext } from "./context";
import { type Html, html, lines, shorten } from "./html";
import { orderName, receiptLink } from "./order-words";
import { outgoing, send } from "./send";

/** `/problem`, and the button under an order or under the shop's answer. */
export const reportingProblems = new Composer<UserContext>();

/** About one phone screen. */
const ordersOffered = 5;

export function problemButtonData(reference: string): string {
  return `problem:${reference}`;
}

/** Asks which of a list's orders is meant. */
export function listProblemButtonData(lot: string): string {
  return `problem:list:${lot}`;
}

reportingProblems.command("problem", (ctx) => {
  const typed = ctx.match.trim();
  if (parsePhone(typed).ok) return findOrder(ctx, typed);
  const [, name, message] = /^(\S+)\s*(.*)$/s.exec(typed) ?? [];
  return name ? findOrder(ctx, name, message) : offerLatest(ctx);
});

reportingProblems.callbackQuery(/^problem:list:(\w{1,32})$/, (ctx) => findOrder(ctx, ctx.match[1] ?? ""));
reportingProblems.callbackQuery(/^problem:(\w{1,32})$/, async (ctx) => {
  const found = await lookUpReference(ctx.shop, ctx.user, ctx.match[1] ?? "");
  return found.ok
    ? ask(ctx, found.value.order)
    : ctx.say(html`${found.message} Send /problem to choose one.`);
});

reportingProblems.callbackQuery(/^problem:cause:(\w{1,32}):(\w+)$/, (ctx) =>
  passToShop(ctx, ctx.match[1] ?? "", "", ctx.match[2]),
);

reportingProblems.on("message", (ctx, next) => {
  const { conversation, message } = ctx;
  if (message.text?.startsWith("/")) return next();
  if (conversation?.step === "problem_order" && message.text) return findOrder(ctx, message.text);
  if (conversation?.step !== "problem") return next();
  if (message.text === undefined)
    return ctx.say(html`I can pass on only text, so please type what went wrong.`);
  return passToShop(ctx, conversation.reference, message.text);
});

/** A receiver's number and a list's reference name several orders, so the buyer is asked which. */
async function findOrder(ctx: UserContext, name: string, message = ""): Promise<void> {
  const unsent = message && "Your message was not sent yet. ";
  const phone = parsePhone(name);
  if (phone.ok) return offerLatest(ctx, phone.value, unsent);
  const found = await lookUpReference(ctx.shop, ctx.user, name);
  if (!found.ok) return ctx.say(html`${found.message} Send /problem to choose one.`);
  const { order, list } = found.value;
  if (list)
    return offer(ctx, html`${unsent}That is a list of ${plural(list.length, "bundle")}. Which order?`, list);
  return message ? passToShop(ctx, order.reference, message) : ask(ctx, order);
}

async function offerLatest(ctx: UserContext, receiver = "", preface = ""): Promise<void> {
  const page = await listOwnOrders(ctx.shop, ctx.user, { size: ordersOffered, search: receiver });
  if (!page.ok) return ctx.say(page.message);
  const forWhom = receiver && ` for ${formatPhone(receiver)}`;
  if (page.value.rows.length === 0)
    return ctx.say(html`${preface}You have no orders${forWhom} yet. For anything else, send /support.`);
  return offer(ctx, html`${preface}Which order${forWhom}?`, page.value.rows);
}

async function offer(ctx: UserContext, question: Html, orders: readonly BuyerOrder[]): Promise<void> {
  await ctx.expect({ step: "problem_order" });
  const rows = orders
    .slice(0, ordersOffered)
    .map((order) => [InlineKeyboard.text(shorten(orderName(order), 50), problemButtonData(order.reference))]);
  return ctx.say(
    html`${question} For one that is not here, send its reference or its receiver's number.`,
    InlineKeyboard.from(rows),
  );
}

async function ask(ctx: UserContext, order: BuyerOrder): Promise<void> {
  await ctx.expect({ step: "problem", reference: order.reference });
  const problem = await getProblem(ctx.shop, ctx.user, order.reference);
  const question = html`Type your message about ${orderName(order)}, or /cancel.`;
  if (problem.ok && problem.value?.status === "open") return ctx.say(question);
  const rows = problemCauses
    .filter((cause) => cause !== "other")
    .map((cause) => [InlineKeyboard.text(causeLabels[cause], `problem:cause:${order.reference}:${cause}`)]);
  return ctx.say(lines(question, "Or tap what went wrong."), InlineKeyboard.from(rows));
}

async function passToShop(ctx: UserContext, name: string, message: string, cause?: string): Promise<void> {
  let sent = await reportProblem(ctx.shop, ctx.user, name, message, cause);
  if (!sent.ok && sent.code === "problem_open")
    sent = await addToProblem(ctx.shop, ctx.user, name, message, cause);
  // A message that is too long can be sent again, shorter.
  if (sent.ok || sent.code !== "invalid_input") await ctx.expect(null);
  if (sent.ok) {
    const text = lines(
      "Sent to the shop. The answer will come here, and show on the receipt.",
      cause === "wrong_number" && wrongNumberAdvice,
    );
    const more = new InlineKeyboard().text("Add a message", problemButtonData(sent.value.orderReference));
    return ctx.say(text, cause ? more : undefined);
  }
  return ctx.say(html`${sent.message}${sent.code === "not_found" && " Send /problem to choose one."}`);
}

export const tellProblemAnswered = handle(problemChatJob, async (shop, noteId) => {
  const notification = await getProblemNotification(shop, noteId);
  if (!notification?.chatId) return done;
  const { note, order, chatId } = notification;
  const isReply = note.kind === "replied";
  const text = lines(
    html`<b>${isReply ? "The shop replied about your order" : "The shop closed your problem"}</b>`,
    html`${orderName(order)} · <code>${order.reference}</code>`,
    note.text !== "" && html`<blockquote>${note.text}</blockquote>`,
    note.kind === "refunded" && `${describeRefund(order, "is back in")} ${balanceText(notification)}`,
  );
  const keyboard = receiptLink(shop, order);
  if (isReply) keyboard.text("Write back", problemButtonData(order.reference));
  return send(shop, outgoing(chatId, text, keyboard));
});
