// A standing job is never taken. It stays due while its work lasts, which keeps its lane awake and shows
// whoever starts afresh what is left to do. Its reader shares the work out, and ends the job.

import { and, eq, gte, ne } from "drizzle-orm";
import { among } from "../database/rows";
import type { Read, Write } from "../database/transaction";
import type { Shop } from "../shop";
import type { Job, Lane } from "./job";
import { endingWrites, isDueIn, shopFailed } from "./run-jobs";
import { jobs } from "./tables";

/** The lane's jobs that have come due since that time, oldest first, but for those of one kind. */
export function jobsDueSince(shop: Shop, lane: Lane, since: number, exceptKind: string): Read<Job[]> {
  return shop.db
    .select()
    .from(jobs)
    .where(and(isDueIn(shop, lane), ne(jobs.kind, exceptKind), gte(jobs.runAt, since)))
    .orderBy(jobs.runAt, jobs.id);
}

/** As `jobsDueSince`, but only the first `limit` of one kind. */
export function someDueJobs(
  shop: Shop,
  lane: Lane,
  since: number,
  kind: string,
  limit: number,
): Read<Pick<Job, "runAt">[]> {
  return shop.db
    .select({ runAt: jobs.runAt })
    .from(jobs)
    .where(and(isDueIn(shop, lane), eq(jobs.kind, kind), gte(jobs.runAt, since)))
    .orderBy(jobs.runAt)
    .limit(limit);
}

export function finishJobsWrites({ db }: Shop, finished: readonly Job[]): Write[] {
  return finished.length > 0 ? [db.delete(jobs).where(among(jobs.id, idsOf(finished)))] : [];
}

/** Backs the jobs off, and in the end gives them up, as if their handler had thrown. */
export function failJobsWrites(shop: Shop, failed: readonly Job[]): Write[] {
  return failed.flatMap((job) => endingWrites(shop, { ...job, failures: job.failures + 1 }, shopFailed));
}

/** Shows that the jobs are being worked on, since one that has been due for long is reported as stuck. */
export function renewJobsWrites({ db, now }: Shop, renewed: readonly Job[]): Write[] {
  const renew = db.update(jobs).set({ runAt: now() });
  return renewed.length > 0 ? [renew.where(among(jobs.id, idsOf(renewed)))] : [];
}

function idsOf(listed: readonly Job[]): number[] {
  return listed.map(({ id }) => id);
}
