import { lt, sql } from "drizzle-orm";
import { among } from "#domain/kernel/database/rows";
import type { Write } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { dayMs } from "#values/dates";
import { enqueueSingles, type PlainJob } from "./single";
import { jobs, watches } from "./tables";

/** Far longer than any order should wait. */
export const watchLifeMs = 30 * dayMs;
/** A watcher runs this long after a change, and so at most this often while a big lot is delivered. */
const gatherMs = 1000;

export function watch({ db, now }: Shop, watched: string, job: PlainJob): Write {
  return db
    .insert(watches)
    .values({ watched, ...job, expiresAt: now() + watchLifeMs })
    .onConflictDoNothing();
}

/** Asks for each watcher's job, which is a single one. */
export function tellWatchers(shop: Shop, changed: readonly string[]): Write[] {
  if (changed.length === 0) return [];
  const watchers = sql`select lane, kind, subject from ${watches} where ${among(watches.watched, changed)}`;
  return [enqueueSingles(shop, watchers, gatherMs)];
}

/** Adds the job only if the write just before it in the batch changed a row. */
export function enqueueIfChanged({ now }: Shop, { lane, kind, subject }: PlainJob, afterMs = 0): Write {
  return sql`insert into ${jobs} (lane, kind, subject, run_at, created_at)
    select ${lane}, ${kind}, ${subject}, ${now() + afterMs}, ${now()} where changes() > 0`;
}

export async function pruneWatches({ db, now }: Shop): Promise<void> {
  await db.delete(watches).where(lt(watches.expiresAt, now()));
}
