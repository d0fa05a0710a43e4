import { done, handle } from "#domain/kernel";
import { getReversalNews } from "#domain/money/top-ups";
import { smsCedis } from "./gsm";
import { reversalSmsJob } from "./jobs";
import { sendSms } from "./send-sms";

/** Tells a user that a top-up was reversed. Only an admin causes this, so it has no limit and no switch. */
export const sendReversalSms = handle(reversalSmsJob, async (shop, reference, job) => {
  const news = await getReversalNews(shop, reference, smsCedis);
  return news ? sendSms(shop, job, news.phone, news.text) : done;
});
