import { type SQL, sql } from "drizzle-orm";
import { defineNews, type Shop, type Write } from "#domain/kernel";
import { defineJob, done, handle, selectedJobWrites } from "#domain/kernel/outbox";
import { commissions } from "./tables";

/** The ids of agents whose earnings have changed. */
export const earningsNews = defineNews<string>("earnings");

/** A sale commits in the guests' wallet, which cannot reach the agent's pages. The wait makes a burst one message. */
const announceJob = defineJob("announce_earnings", { lane: "shop", isSingle: true, afterMs: 2000 });

export const announceEarnings = handle(announceJob, async (shop, userId) => {
  await shop.live.tellUser(userId, earningsNews.of([userId]));
  return done;
});

/** Tells the open pages of the agents whose commissions match. */
export function announceWrites(shop: Shop, where: SQL): Write[] {
  const agents = sql`select distinct +user_id as subject from ${commissions} where ${where}`;
  return selectedJobWrites(shop, announceJob, agents);
}
