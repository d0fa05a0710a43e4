import { lt, sql } from "drizzle-orm";
import { assert } from "#values/assert";
import { dayMs } from "#values/dates";
import { among } from "../database/rows";
import type { Write } from "../database/transaction";
import type { Shop } from "../shop";
import { type JobToAdd, singleJobsWrite } from "./enqueue";
import { watches } from "./tables";

/** Far longer than any order should wait. */
export const watchLifeMs = 30 * dayMs;
/** A watcher runs this long after a change, and so at most this often while a big lot is delivered. */
const gatherMs = 1000;

/** Has this single job run after each change to a lot or a payment. */
export function watchWrite<Payload>(
  { db, now }: Shop,
  watched: string,
  { kind, lane, isSingle, encode }: JobToAdd<Payload>,
  payload: Payload,
): Write {
  assert(isSingle && typeof lane === "string", "a watcher is a single job with one lane");
  return db
    .insert(watches)
    .values({ watched, lane, kind, subject: encode(payload).subject, expiresAt: now() + watchLifeMs })
    .onConflictDoNothing();
}

/** Asks for each watcher's job, which is a single one. */
export function watcherWrites(shop: Shop, changed: readonly string[]): Write[] {
  if (changed.length === 0) return [];
  const watchers = sql`select lane, kind, subject from ${watches} where ${among(watches.watched, changed)}`;
  return [singleJobsWrite(shop, watchers, gatherMs)];
}

export async function pruneWatches({ db, now }: Shop): Promise<void> {
  await db.delete(watches).where(lt(watches.expiresAt, now()));
}
