import { and, eq, inArray, lte, notInArray, type SQL, sql } from "drizzle-orm";
import { hourMs } from "#values/dates";
import { compiledRead } from "../database/compiled";
import { commit, read, type Write } from "../database/transaction";
import { defineEvent, eventWrites } from "../events";
import { logError } from "../log/log";
import type { Shop } from "../shop";
import { singleJobsWrite } from "./enqueue";
import { done, type Job, type JobHandler, type JobOutcome, type Lane, lanesOf } from "./job";
import { Slots, type TaskSource } from "./slots";
import { jobs } from "./tables";
import { isRunning } from "./work-pause";

/** A job was given up. */
export const jobDied = defineEvent<{ lane: string; kind: string }>();

/** Several times the longest call to a service, so that a job is taken over only from a dead runner. */
export const leaseMs = 45_000;
/** With the back-off, a job is tried for about an hour and a half. */
export const maxFailures = 10;
const firstBackOffMs = 10_000;
/** Between two runs of a single job, so that a stream of changes shares runs. */
const rerunAfterMs = 1000;

export const shopFailed: JobOutcome = {
  end: "failed",
  problem: "The shop itself failed. The log has the error.",
};

/** Runs the lane's due jobs, as many as one invocation may. Gives how many it took. */
export function runDueJobs(shop: Shop, handlers: readonly JobHandler[], lane: Lane): Promise<number> {
  return new Slots(
    shop.now,
    dueJobs(async () => shop, handlers, lane),
  ).run();
}

/**
 * The lane's due jobs, oldest first, each taken under a lease when a slot is free for it. A job is left while
 * one about the same subject runs, so that a slow message to a chat is not overtaken by the next.
 */
export function dueJobs(
  getShop: () => Promise<Shop>,
  handlers: readonly JobHandler[],
  lane: Lane,
): TaskSource {
  const running = new Set<Job>();
  return async (count) => {
    if (count === 0) return [];
    const shop = await getShop();
    const exceptSubjects = [...running].map(({ subject }) => subject);
    const taken = await takeJobs(shop, lane, count, { exceptSubjects });
    for (const job of taken) running.add(job);
    return taken.map((job) => () => runJob(shop, handlers, job).finally(() => running.delete(job)));
  };
}

/** Runs a job that was taken, and stores how it ended. */
export async function runJob(shop: Shop, handlers: readonly JobHandler[], job: Job): Promise<void> {
  const outcome = await run(shop, handlers, job);
  await commit(shop.db, endingWrites(shop, job, outcome));
  // Needs attention lists a job for as long as it has a problem.
  if (job.problem !== "" || "problem" in outcome) await shop.live.tellAdmins(["attentionUpdated"]);
}

/** When each lane that has work should next run. */
export async function nextRuns(shop: Shop, among = lanesOf(shop)): Promise<Map<Lane, number>> {
  const { db } = shop;
  const found = await firstRuns(db, { lanes: JSON.stringify(among) });
  return new Map(found.flatMap(({ lane, runAt }) => (runAt === null ? [] : [[lane, runAt]])));
}

/** Whether a job is waiting for one of the lane's slots. */
export async function hasDueJob(shop: Shop, lane: Lane): Promise<boolean> {
  const runAt = (await nextRuns(shop, [lane])).get(lane);
  return runAt !== undefined && runAt <= shop.now();
}

const firstRuns = compiledRead((db) =>
  db
    .select({
      lane: sql<Lane>`value`,
      runAt: sql<number | null>`(select min(run_at) from ${jobs} where status = 'waiting' and lane = value)`,
    })
    .from(sql`json_each(${sql.placeholder("lanes")})`)
    .where(isRunning),
);

/** A condition on `jobs`: it may be taken from this lane now. */
export function isDueIn({ now }: Shop, lane: Lane): SQL | undefined {
  return and(eq(jobs.status, "waiting"), eq(jobs.lane, lane), lte(jobs.runAt, now()), isRunning);
}

/** The failure is counted in advance, so that a job which kills its runner is not tried for ever. */
export async function takeJobs(
  shop: Shop,
  lane: Lane,
  count: number,
  only: Partial<Pick<Job, "id" | "kind"> & { exceptSubjects: string[] }> = {},
): Promise<Job[]> {
  const { db, now } = shop;
  const due = db
    .select({ id: jobs.id })
    .from(jobs)
    .where(
      and(
        isDueIn(shop, lane),
        only.id ? eq(jobs.id, only.id) : undefined,
        only.kind ? eq(jobs.kind, only.kind) : undefined,
        only.exceptSubjects?.length ? notInArray(jobs.subject, only.exceptSubjects) : undefined,
      ),
    )
    .orderBy(jobs.runAt, jobs.id)
    .limit(count);
  const lease = db
    .update(jobs)
    .set({
      runAt: now() + leaseMs,
      takes: sql`${jobs.takes} + 1`,
      failures: sql`${jobs.failures} + 1`,
      runsAgain: false,
    })
    .where(inArray(jobs.id, due))
    .returning();
  return (await read(db, { lease })).lease;
}

async function run(shop: Shop, handlers: readonly JobHandler[], job: Job): Promise<JobOutcome> {
  if (job.failures > maxFailures)
    return { end: "dead", problem: "Its runner stopped each time that it ran." };
  try {
    const handler = handlers.find(({ type }) => type.kind === job.kind);
    // A newer version of the shop may have written it during a deploy.
    if (!handler) return { end: "failed", problem: `This version of the shop has no job ${job.kind}.` };
    if (!handler.type.isSingle || job.singleKey !== null) return await handler.run(shop, job);
    // A single job may lack its key: release 0.1.0 added one for each change, and an admin may retry a
    // dead one. It hands its work to the job that has the key.
    await commit(shop.db, [
      singleJobsWrite(shop, sql`select lane, kind, subject from ${jobs} where id = ${job.id}`),
    ]);
    return done;
  } catch (error) {
    logError("A job failed", error, { jobId: job.id, kind: job.kind });
    return shopFailed;
  }
}

export function endingWrites(shop: Shop, job: Job, outcome: JobOutcome): Write[] {
  const { db, now } = shop;
  const leased = and(eq(jobs.id, job.id), eq(jobs.takes, job.takes));
  const change = (fields: Partial<Job>): Write[] => [db.update(jobs).set(fields).where(leased)];
  const again = (afterMs: number): Write[] => change({ runAt: now() + afterMs, failures: 0, problem: "" });
  if (outcome.end === "again") return again(outcome.afterMs);
  if (outcome.end === "done") {
    // A single job that was asked for while it ran escapes the delete, and so is put back.
    const finish = db.delete(jobs).where(and(leased, eq(jobs.runsAgain, false)));
    return job.singleKey === null ? [finish] : [finish, ...again(rerunAfterMs)];
  }
  const problem = outcome.problem.slice(0, 500);
  if (outcome.end === "dead" || job.failures >= maxFailures) {
    // A dead job gives up its key, so that it holds up no change that came during its run or comes later.
    const askedFor = sql`select lane, kind, subject from ${jobs} where ${leased} and ${jobs.runsAgain}`;
    const die = change({ status: "dead", problem, failures: job.failures, runAt: now(), singleKey: null });
    return [...die, singleJobsWrite(shop, askedFor, rerunAfterMs), ...eventWrites(shop, jobDied, job)];
  }
  const backOffMs = Math.min(firstBackOffMs * 2 ** (job.failures - 1), hourMs);
  return change({
    problem,
    failures: job.failures,
    runAt: now() + Math.max(backOffMs, outcome.afterMs ?? 0),
  });
}
