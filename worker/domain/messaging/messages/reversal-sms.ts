import { done, type JobHandler } from "#domain/kernel/outbox/job";
import { getReversalNews } from "#domain/money/momo/reversals/news";
import { smsCedis } from "./gsm";
import { sendSms } from "./send-sms";

/** Tells a user that a top-up was taken back. Only an admin can cause one, so it has no pace and no switch. */
export const sendReversalSms: JobHandler = async (shop, job) => {
  const news = await getReversalNews(shop, job.subject, smsCedis);
  return news ? sendSms(shop, job, news.phone, news.text) : done;
};
