import { sql } from "drizzle-orm";
import { commit, type Shop } from "#domain/kernel";
import { dayMs } from "#values/dates";
import { keepNotificationsDays } from "#values/notifications";
import { mailings, recipients } from "./tables";

/** Far more than fail in a minute. */
const mostAtOnce = 500;

/** Forgets whom old mailings did not reach. The announcements and their counts stay, as a record of the cost. */
export async function pruneAnnouncements({ db, now }: Shop): Promise<void> {
  const before = now() - keepNotificationsDays * dayMs;
  // Only the mailings that have just come of age are looked at, so that the work does not grow with the years.
  const old = sql`select id from ${mailings} where status in ('done', 'stopped') and channel in ('chat', 'sms')
    and created_at between ${before - keepNotificationsDays * dayMs} and ${before}`;
  await commit(db, [
    sql`delete from ${recipients}
      where id in (select id from ${recipients} where mailing_id in (${old}) limit ${mostAtOnce})`,
  ]);
}
