import { Composer, InlineKeyboard } from "grammy";
import { readChatOrders } from "#domain/chat-orders/choices";
import { networkOfPrefix, parsePhone } from "#values/phone";
import type { UserContext } from "../context";
import { html, lines, shorten } from "../html";
import { afaButton, askNetwork, askPackage, choosing } from "./choose";
import { confirming } from "./confirm";
import { draftAndAsk, sayRefusal } from "./draft-message";
import { takeFile, takeList } from "./lists";

/** It takes any text with a digit for an order, so it comes after the conversations that wait for text. */
export const buying = new Composer<UserContext>(choosing, confirming);

const mentionsAfa = /\bafa\b/i;
const ghanaCard = /\bGHA-?\d/i;

buying.command("buy", (ctx) => (ctx.match ? takeOrder(ctx, ctx.match) : askNetwork(ctx)));

buying.on("message:text", (ctx, next) => {
  const { text } = ctx.message;
  if (text.startsWith("/")) return next();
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
  const [row, ...others] = rows.value.rows;
  if (others.length > 0) return takeList(ctx, rows.value.rows);
  if (row && !row.problem && row.network && row.offer && row.receiver) {
    return draftAndAsk(ctx, [{ network: row.network, offer: row.offer, receiver: row.receiver }]);
  }
  return ctx.say(
    lines(
      shorten(row?.problem ?? "I found no order in that.", 500),
      html`Type an order such as <code>0240000011 5gb</code>, or use /buy.`,
    ),
  );
}
