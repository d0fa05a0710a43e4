import { Composer, InlineKeyboard } from "grammy";
import { type Paste, readPastedOrders } from "#domain/messaging/chat-orders";
import { assert } from "#values/assert";
import { networkOfPrefix, parsePhone } from "#values/phone";
import type { UserContext } from "../context";
import { html, lines, shorten } from "../html";
import { afaButton, askNetwork, askPackage, choosing } from "./choose";
import { confirming } from "./confirm";
import { remarksOf, sayRefusal } from "./draft-message";
import { takeFile, takeList } from "./lists";

/** It treats any text with a digit as an order, so it comes after the conversations that wait for text. */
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

  const { shop, user, paste } = ctx;
  assert(paste, "a buyer's text has been kept");
  // The command is replaced by as many spaces, because a part's length shows how it was cut.
  const parts = paste.parts.map((part, index) =>
    index > 0 ? part : part.replace(/^\/\S+/, (command) => " ".repeat(command.length)),
  );
  const list = await readPastedOrders(shop, user, { ...paste, parts });
  if (!list.ok) return sayRefusal(ctx, list);
  const { rows, leftOut } = list.value;
  const remarks = [...remarksOn(paste), ...leftOut];
  const [row, second] = rows;
  // A problem with a message of one line needs no quoting.
  if (row && (second || !row.problem || text.includes("\n"))) return takeList(ctx, rows, remarks);
  return ctx.say(
    lines(
      shorten(row?.problem ?? "I found no order in that.", 500),
      html`Type an order such as <code>0240000011 5gb</code>, or use /buy.`,
      remarksOf(remarks),
    ),
  );
}

function remarksOn({ messageIds: { length }, mayContinue, mayBeContinuation }: Paste): string[] {
  return [
    length > 1 && `Read as one list from your last ${length} messages.`,
    mayContinue && "If you pasted more than this, wait: the rest has not arrived.",
    mayBeContinuation &&
      "This was read without your long message above, so no heading there applies. Check each network.",
  ].filter((remark) => remark !== false);
}
