import { done, handle } from "#domain/kernel/outbox/job";
import { reversalChatJob } from "#domain/messaging/chat-orders/jobs";
import { findReachableChat } from "#domain/messaging/telegram/chats";
import { getReversalNews } from "#domain/money/momo/reversals/news";
import { formatCedis } from "#values/money";
import { html } from "./html";
import { outgoing, send } from "./send";

/** Tells a linked user that a top-up was taken back. */
export const tellTopUpReversed = handle(reversalChatJob, async (shop, reference) => {
  const news = await getReversalNews(shop, reference, formatCedis);
  const chatId = news && (await findReachableChat(shop, news.userId));
  return chatId ? send(shop, outgoing(chatId, html`↩️ ${news.text}`)) : done;
});
