import { Composer, InlineKeyboard } from "grammy";
import { readChatOrders } from "#domain/chat-orders/choices";
import { draftOrder } from "#domain/chat-orders/draft";
import type { OrderLine } from "#domain/orders/price-lines";
import { networkOfPrefix, parsePhone } from "#values/phone";
import type { UserContext } from "../context";
import { html, lines, shorten } from "../html";
import { afaButton, askNetwork, askPackage, choosing } from "./choose";
import { confirming } from "./confirm";
import { askToConfirm, sayRefusal } from "./draft-message";
import { takeFile, takeList } from "./lists";

/** It takes any text with a digit for an order, so it comes after the conversations that wait for text. */
export const buying = new Composer<UserContext>(choosing, confirming);

const mentionsAfa = /\bafa\b/i;
const ghanaCard = /\bGHA-?\d/i;

buying.command("buy", (ctx) => (ctx.match ? takeOrder(ctx, ctx.match) : askNetwork(ctx)));

buying.on("message:text", async (ctx, next) => {
  const { text } = ctx.message;
  if (text.startsWith("/")) return next();
  if (ctx.conversation?.step === "buy_receiver") {
    const { network, offer } = ctx.conversation;
    const phone = parsePhone(text);
    if (phone.ok) return draft(ctx, { network, offer, receiver: phone.value });
    const mayBeWholeOrder = text.replace(/\D/g, "").length > 9 && /\p{L}/u.test(text);
    if (!mayBeWholeOrder) return ctx.say(html`${phone.message} Type the number again, or /cancel.`);
  }
  return /\p{Nd}/u.test(text) || mentionsAfa.test(text) ? takeOrder(ctx, text) : next();
});

buying.on("message:document", (ctx) => takeFile(ctx, ctx.message.document));

async function takeOrder(ctx: UserContext, text: string): Promise<void> {
  if (ghanaCard.test(text) || (mentionsAfa.test(text) && !text.includes("\n"))) {
    return ctx.say(
      html`An AFA registration needs a Ghana Card number, which should not sit in a chat. Please use the form.`,
      InlineKeyboard.from([[afaButton(ctx)]]),
    );
  }
  const phone = parsePhone(text);
  // "024000001 5" has ten digits too, but is a short number and a size.
  const usualNetwork = phone.ok && !/\s\d$/.test(text) && networkOfPrefix(phone.value);
  if (usualNetwork) return askPackage(ctx, usualNetwork, phone.value);

  const rows = await readChatOrders(ctx.shop, text);
  if (!rows.ok) return sayRefusal(ctx, rows);
  const [row, ...others] = rows.value;
  if (others.length > 0) return takeList(ctx, rows.value);
  if (row && !row.problem && row.network && row.offer && row.receiver) {
    return draft(ctx, { network: row.network, offer: row.offer, receiver: row.receiver });
  }
  return ctx.say(
    lines(
      shorten(row?.problem ?? "I found no order in that.", 500),
      html`Type an order such as <code>0240000011 5gb</code>, or use /buy.`,
    ),
  );
}

async function draft(ctx: UserContext, line: OrderLine): Promise<void> {
  const [drafted] = await Promise.all([
    draftOrder(ctx.shop, ctx.user, [line]),
    ctx.conversation && ctx.expect(null),
  ]);
  return askToConfirm(ctx, drafted);
}
