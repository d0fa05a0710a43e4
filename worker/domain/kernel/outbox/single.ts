// A single job brings something up to date, such as a chat's alerts. However many changes ask for it, one
// waits and one runs at a time. A unique key holds that, and the job's lease makes it a lock.
import { type SQL, sql } from "drizzle-orm";
import { commit, type Write } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { minuteMs } from "#values/dates";
import { done, type JobHandler, type NewJob } from "./job";
import { jobs } from "./tables";

export type PlainJob = Pick<NewJob, "lane" | "kind" | "subject">;

/** Longer than a lease, so that bringing a job forward never hands a running one to a second runner. */
const maxBackOffWhenAskedMs = minuteMs;

/**
 * Asks for a run of each job that `wanted` selects, as the columns `lane`, `kind` and `subject`. One that
 * exists is marked to run again, in case its present run began before this change. Its time stays,
 * unless it has failed and is backing off for long.
 */
export function enqueueSingles({ now }: Shop, wanted: SQL, afterMs = 0): Write {
  return sql`insert into ${jobs} (lane, kind, subject, single_key, run_at, created_at)
    select lane, kind, subject, kind || ' ' || subject, ${now() + afterMs}, ${now()} from (${wanted}) where true
    on conflict (single_key) where single_key is not null do update
    set runs_again = true, run_at = iif(problem = '', run_at, min(run_at, ${now() + maxBackOffWhenAskedMs}))`;
}

export function enqueueSingle(shop: Shop, { lane, kind, subject }: PlainJob, afterMs = 0): Write {
  return enqueueSingles(shop, sql`select ${lane} as lane, ${kind} as kind, ${subject} as subject`, afterMs);
}

/**
 * The handler of a single job. A job of its kind may lack the key: release 0.1.0 added one for each
 * change, and an admin may retry a dead one. Such a job hands its work to the one that has the key.
 */
export function single(handler: JobHandler): JobHandler {
  return async (shop, job) => {
    if (job.singleKey !== null) return handler(shop, job);
    await commit(shop.db, [enqueueSingle(shop, job)]);
    return done;
  };
}
