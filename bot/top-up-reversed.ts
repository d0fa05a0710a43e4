import { done, type JobHandler } from "#domain/kernel/outbox/job";
import { getReversalNews } from "#domain/money/momo/reversals/news";
import { formatCedis } from "#values/money";
import { html } from "./html";
import { outgoing, send } from "./send";

/** Tells a linked user that a top-up was taken back. */
export const tellTopUpReversed: JobHandler = async (shop, job) => {
  const news = await getReversalNews(shop, job.subject, formatCedis);
  return news?.chatId ? send(shop, outgoing(news.chatId, html`↩️ ${news.text}`)) : done;
};
