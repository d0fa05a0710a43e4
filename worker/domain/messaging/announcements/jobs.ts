import type { Shop, Write } from "#domain/kernel";
import { bulkLanes, defineJob, jobWrites } from "#domain/kernel/outbox";
import type { Channel } from "#values/announcements";

/** One job sends all of a channel's mailings in turn, so that two announcements do not double the pace. */
export const mailingJobs = {
  chat: defineJob("chat_announcement", { lane: bulkLanes.telegram, isSingle: true }),
  sms: defineJob("sms_announcement", { lane: bulkLanes.sms, isSingle: true }),
};

export function mailingJobWrites(shop: Shop, channel: Channel): Write[] {
  return jobWrites(shop, mailingJobs[channel], ["shop"]);
}
