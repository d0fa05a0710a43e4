import { and, count, eq, lt, or } from "drizzle-orm";
import { minuteMs } from "#values/dates";
import type { Shop } from "../shop";
import type { Job } from "./job";
import { jobs } from "./tables";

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
