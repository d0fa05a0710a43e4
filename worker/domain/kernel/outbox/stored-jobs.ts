// What other features may ask about, and do to, the jobs that are in the outbox.

import { and, count, eq, gt, inArray, lt, lte, or, type SQL, sql } from "drizzle-orm";
import { minuteMs } from "#values/dates";
import { among } from "../database/rows";
import type { Read, Write } from "../database/transaction";
import type { Shop } from "../shop";
import type { JobToAdd } from "./enqueue";
import type { Job } from "./job";
import { leaseMs } from "./run-jobs";
import { jobs } from "./tables";

/** A condition on `jobs`: it is of this type and, if payloads are given, for one of them. */
export function isJob<Payload>(type: JobToAdd<Payload>, payloads?: readonly Payload[]): SQL | undefined {
  const subjects = payloads?.map((payload) => type.encode(payload).subject);
  return and(eq(jobs.kind, type.kind), subjects && among(jobs.subject, subjects));
}

/** As `isJob`, leaving out dead ones. It names the lanes so that SQLite can use the index. */
export function isWaitingJob<Payload>(
  type: JobToAdd<Payload>,
  payloads?: readonly Payload[],
): SQL | undefined {
  const lanes = typeof type.lane === "string" ? [type.lane] : payloads?.map(type.lane);
  return and(
    eq(jobs.status, "waiting"),
    lanes && inArray(jobs.lane, [...new Set(lanes)]),
    isJob(type, payloads),
  );
}

/** A condition for another table's query: no job of this type, waiting or dead, has this lane and subject. */
export function hasNoJob(type: JobToAdd<never>, lane: SQL, subject: SQL): SQL {
  return sql`${lane} || ${subject} not in (select ${jobs.lane} || ${jobs.subject} from ${jobs} where ${isJob(type)})`;
}

/** How many jobs of a type with one lane there are, up to `limit` in all. */
export function countJobs(
  { db }: Shop,
  type: JobToAdd<never>,
  limit: number,
): Read<Record<"waiting" | "dead", number>[]> {
  const countIf = (condition: SQL): SQL<number> => sql`count(*) filter (where ${condition})`;
  const some = db
    .select({ status: jobs.status })
    .from(jobs)
    .where(and(inArray(jobs.status, ["waiting", "dead"]), eq(jobs.lane, String(type.lane)), isJob(type)))
    .limit(limit);
  return db
    .select({
      waiting: countIf(sql`status = 'waiting'`),
      dead: countIf(sql`status = 'dead'`),
    })
    .from(some.as("some"));
}

/** Leaves out the payloads whose job is due and has not begun. */
export async function withoutQueued<Payload>(
  { db, now }: Shop,
  type: JobToAdd<Payload>,
  payloads: readonly Payload[],
): Promise<Payload[]> {
  const queued = await db
    .select({ subject: jobs.subject })
    .from(jobs)
    .where(and(isWaitingJob(type, payloads), lte(jobs.runAt, now()), eq(jobs.takes, 0)));
  return payloads.filter(
    (payload) => !queued.some(({ subject }) => subject === type.encode(payload).subject),
  );
}

export function cancelJobWrite<Payload>({ db }: Shop, type: JobToAdd<Payload>, payload: Payload): Write {
  return db.delete(jobs).where(isWaitingJob(type, [payload]));
}

/** For a handler that must give its job up in the same transaction as a write of its own. */
export function markDeadWrite({ db }: Shop, job: Job, problem: string): Write {
  return db.update(jobs).set({ status: "dead", problem }).where(eq(jobs.id, job.id));
}

/** Deletes those of the jobs that were given up. */
export function discardJobsWrite({ db }: Shop, ids: readonly number[]): Write {
  return db.delete(jobs).where(and(among(jobs.id, ids), eq(jobs.status, "dead")));
}

/** Makes the jobs due now. One that is due within a lease may be running, and must not be taken twice. */
export function retryJobsWrite({ db, now }: Shop, ids: readonly number[]): Write {
  const isIdle = or(eq(jobs.status, "dead"), gt(jobs.runAt, now() + leaseMs));
  const again = { status: "waiting", runAt: now(), failures: 0, problem: "" } as const;
  return db
    .update(jobs)
    .set(again)
    .where(and(among(jobs.id, ids), isIdle));
}

/** The sweep runs every minute, but Cloudflare may take a quarter of an hour to start a new schedule. */
const overdueAfterMs = 20 * minuteMs;

/** Jobs that were given up, and waiting ones that no runner has taken long after they were due. */
export async function countStuckJobs({
  db,
  now,
}: Shop): Promise<(Pick<Job, "lane" | "status"> & { count: number })[]> {
  return db
    .select({ lane: jobs.lane, status: jobs.status, count: count() })
    .from(jobs)
    .where(
      or(eq(jobs.status, "dead"), and(eq(jobs.status, "waiting"), lt(jobs.runAt, now() - overdueAfterMs))),
    )
    .groupBy(jobs.status, jobs.lane);
}
