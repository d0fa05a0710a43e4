import { Composer } from "grammy";
import { cancelOpenDrafts } from "#domain/messaging/chat-orders";
import { plural } from "#values/text";
import { cancelledText } from "./buy/draft-message";
import type { BotContext } from "./context";
import { html, lines } from "./html";
import { outgoing, sendNow } from "./send";

/** `/cancel` cancels every unconfirmed draft. Like any command, it also ends the waiting question. */
export const cancelling = new Composer<BotContext>();

/** Telegram allows few edits at once. Older drafts keep their buttons, which answer "Cancelled". */
const maxEdited = 3;

cancelling.command("cancel", async (ctx) => {
  const { shop, user, chatId, conversation } = ctx;
  const { cancelled, hasCardLink } = user
    ? await cancelOpenDrafts(shop, user)
    : { cancelled: [], hasCardLink: false };
  for (const draft of cancelled.filter((one) => one.chatId === chatId).slice(0, maxEdited)) {
    if (draft.messageId)
      await sendNow(shop, outgoing(chatId, cancelledText(draft), undefined, draft.messageId));
  }
  const which = cancelled.length === 1 ? "the order" : `the ${plural(cancelled.length, "order")}`;
  const otherwise = conversation
    ? "Stopped. Send /help to see what you can do."
    : "There was nothing to stop. An order that you have paid for is not cancelled by this.";
  await ctx.say(
    lines(
      cancelled.length > 0
        ? html`Cancelled ${which} that you had not confirmed. Nothing was bought.`
        : otherwise,
      hasCardLink && "The payment link that you took still works. It buys nothing unless you pay there.",
    ),
  );
});
