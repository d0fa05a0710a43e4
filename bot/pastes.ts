import type { MiddlewareFn } from "grammy";
import { done, handle } from "#domain/kernel/outbox";
import {
  answerPasteJob,
  markAnswered,
  nextHeldPaste,
  type Paste,
  storeText,
  withdrawDrafts,
} from "#domain/messaging/chat-orders";
import { chatPaceMs, findSender } from "#domain/messaging/telegram";
import { assert } from "#values/assert";
import type { BotContext } from "./context";
import { conversations } from "./conversations";
import { authorOf } from "./forwarded";
import { html } from "./html";
import { fillContext, newContext } from "./receive-update";
import { apiOf, outgoing, sendNow } from "./send";

const withdrawn = html`More of this message arrived, so nothing was bought here. The whole of it is below.`;
const unreadable = html`Something went wrong with your long message, and nothing was bought. Please send it again.`;

/** A paste that keeps failing is given up, since it would hold up the chat's later ones. */
const maxTries = 3;

/** Holds back each part of a long paste, whatever it contains, so that `answerPaste` can answer them as one. */
export const holdPastes: MiddlewareFn<BotContext> = async (ctx, next) => {
  const { shop, chatId, user, message } = ctx;
  if (!message?.text || user?.status !== "Active") return next();
  const paste = await storeText(shop, {
    chatId,
    messageId: message.message_id,
    author: authorOf(message),
    sentAt: (message.forward_origin ?? message).date * 1000,
    length: message.text.length,
    message,
  });
  if (!paste.isLong) {
    ctx.paste = { ...paste, parts: [message.text] };
    return next();
  }
  // The same message may come again under a new update id, and must not undo its own preview.
  if (paste.isNew && paste.messageIds.length > 1) await withdrawPreviews(ctx, paste);
};

/** Once a paste's parts have stopped coming, offers it to the conversations as one message. */
export const answerPaste = handle(answerPasteJob, async (shop, chatId, job) => {
  const held = await nextHeldPaste(shop, chatId);
  if (!held) return done;
  const { paste, waitMs } = held;
  if (waitMs > 0) return { end: "again", afterMs: waitMs };

  const messages = held.messages as NonNullable<BotContext["message"]>[];
  const parts = messages.map(({ text = "" }) => text);
  assert(messages[0], "a paste has a part");
  const message = { ...messages[0], text: parts.join("\n") };
  const ctx = newContext(shop, apiOf(shop), { update_id: 0, message });
  fillContext(ctx, await findSender(shop, chatId));
  ctx.paste = { ...paste, parts };
  await withdrawPreviews(ctx, paste);
  if (job.failures > maxTries) await ctx.say(unreadable);
  else await conversations.middleware()(ctx, async () => {});
  await markAnswered(shop, paste);
  // The chat may hold another paste.
  return { end: "again", afterMs: chatPaceMs };
});

/** Cancels any draft made from a part that came early or late, and removes that draft's buttons. */
async function withdrawPreviews({ shop, user, chatId }: BotContext, paste: Paste): Promise<void> {
  for (const { messageId } of user ? await withdrawDrafts(shop, user, paste) : [])
    if (messageId) await sendNow(shop, outgoing(chatId, withdrawn, undefined, messageId));
}
