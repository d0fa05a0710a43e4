import { done, handle } from "#domain/kernel/outbox";
import { resetCodeChat, resetCodeChatJob } from "#domain/messaging/messages";
import { html, lines } from "./html";
import { outgoing, send } from "./send";

export const tellResetCode = handle(resetCodeChatJob, async (shop, { requestId, code }) => {
  const chatId = await resetCodeChat(shop, requestId);
  if (!chatId) return done;
  const text = lines(
    html`<code>${code}</code> is your code to reset your password. It works for 10 minutes.`,
    "Tell it to nobody, not even our staff. If you did not ask for it, your password stays as it is.",
  );
  return send(shop, outgoing(chatId, text));
});
