import { lt, sql } from "drizzle-orm";
import { dayMs } from "#values/dates";
import type { Write } from "../core/batch";
import { among } from "../core/rows";
import type { Shop } from "../core/shop";
import type { NewJob } from "./job";
import { jobs, watches } from "./tables";

type PlainJob = Pick<NewJob, "lane" | "kind" | "subject">;

/** Far longer than any order should wait. */
export const watchLifeMs = 30 * dayMs;

export function watch({ db, now }: Shop, watched: string, job: PlainJob): Write {
  return db
    .insert(watches)
    .values({ watched, ...job, expiresAt: now() + watchLifeMs })
    .onConflictDoNothing();
}

/** Adds each watcher's job, unless one has yet to start and so will see this change too. */
export function tellWatchers({ now }: Shop, changed: readonly string[]): Write[] {
  if (changed.length === 0) return [];
  return [
    sql`insert into ${jobs} (lane, kind, subject, run_at, created_at)
      select lane, kind, subject, ${now()}, ${now()} from ${watches}
      where ${among(watches.watched, changed)} and not exists (
        select 1 from ${jobs} where ${jobs.status} = 'waiting' and ${jobs.lane} = ${watches.lane}
          and ${jobs.kind} = ${watches.kind} and ${jobs.subject} = ${watches.subject} and ${jobs.takes} = 0)`,
  ];
}

/** Adds the job only if the write just before it in the batch changed a row. */
export function enqueueIfChanged({ now }: Shop, { lane, kind, subject }: PlainJob): Write {
  return sql`insert into ${jobs} (lane, kind, subject, run_at, created_at)
    select ${lane}, ${kind}, ${subject}, ${now()}, ${now()} where changes() > 0`;
}

export async function pruneWatches({ db, now }: Shop): Promise<void> {
  await db.delete(watches).where(lt(watches.expiresAt, now()));
}
