import { sql } from "drizzle-orm";
import { commit, deleteOldest, type Shop } from "#domain/kernel";
import { dayMs } from "#values/dates";
import { keepNotificationsDays } from "#values/notifications";
import { broadcastReads, notifications } from "./tables";

/** Far more than a minute brings. */
const mostAtOnce = 500;

export async function pruneNotifications({ db, now }: Shop): Promise<void> {
  const before = now() - keepNotificationsDays * dayMs;
  await commit(db, [
    sql`delete from ${notifications}
      where id in (select id from ${notifications} where created_at < ${before} order by created_at limit ${mostAtOnce})`,
    // A broadcast is older than any reading of it, so it goes first and never turns unread.
    deleteOldest(broadcastReads, before - dayMs),
  ]);
}
