import { type SQL, sql } from "drizzle-orm";
import { insertRows } from "#domain/kernel/database/rows";
import type { Write } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { assert } from "#values/assert";
import { minuteMs } from "#values/dates";
import type { Job, JobType } from "./job";
import { jobs } from "./tables";

/** Adding a job needs no `decode`, so it takes any payload that has the fields which it stores. */
export type JobToAdd<Payload> = Omit<JobType<Payload>, "decode">;

type NewJob = Pick<Job, "lane" | "kind" | "subject" | "sealed" | "singleKey" | "runAt" | "createdAt">;

/** Longer than a lease, so that bringing a job forward never hands a running one to a second runner. */
const maxBackOffWhenAskedMs = minuteMs;

/** Adds a job for each payload. Commit these with their cause, so that neither exists without the other. */
export function jobWrites<Payload>(
  shop: Shop,
  type: JobToAdd<Payload>,
  payloads: readonly NoInfer<Payload>[],
  afterMs?: number,
): Write[] {
  return newJobWrites(newJobs(shop, type, payloads, afterMs));
}

/**
 * Adds a job for each `subject` that a query selects, when only the database knows which are needed.
 * The query is part of the job's encoding unless the payload is the subject itself.
 */
export function selectedJobWrites(
  shop: Shop,
  { kind, lane, onlyIf, isSingle, afterMs: usualMs = 0 }: JobToAdd<never>,
  subjects: SQL,
  { afterMs = usualMs, secret }: { afterMs?: number; secret?: string } = {},
): Write[] {
  assert(typeof lane === "string", "a job that is added by a query has one lane");
  if (onlyIf?.(shop) === false) return [];
  const wanted = sql`select ${lane} as lane, ${kind} as kind, subject from (${subjects})`;
  if (isSingle) return [singleJobsWrite(shop, wanted, afterMs)];
  return [
    sql`insert into ${jobs} (lane, kind, subject, sealed, run_at, created_at)
      select *, ${seal(shop, secret)}, ${shop.now() + afterMs}, ${shop.now()} from (${wanted})`,
  ];
}

/** Asks for a run of each single job that `wanted` selects, as the columns `lane`, `kind` and `subject`. */
export function singleJobsWrite(shop: Shop, wanted: SQL, afterMs = 0): Write {
  return sql`insert into ${jobs} (lane, kind, subject, single_key, run_at, created_at)
    select lane, kind, subject, kind || ' ' || subject, ${shop.now() + afterMs}, ${shop.now()}
    from (${wanted}) where true ${sql.raw(runAgainIfPresent)}`;
}

export function newJobs<Payload>(
  shop: Shop,
  type: JobToAdd<Payload>,
  payloads: readonly Payload[],
  afterMs = type.afterMs ?? 0,
): NewJob[] {
  if (type.onlyIf?.(shop) === false) return [];
  const { kind, lane, isSingle } = type;
  const createdAt = shop.now();
  return payloads.map((payload) => {
    const { subject, secret } = type.encode(payload);
    return {
      lane: typeof lane === "string" ? lane : lane(payload),
      kind,
      subject,
      sealed: seal(shop, secret),
      singleKey: isSingle ? `${kind} ${subject}` : null,
      runAt: createdAt + afterMs,
      createdAt,
    };
  });
}

export function newJobWrites(rows: readonly NewJob[]): Write[] {
  return insertRows(jobs, rows, runAgainIfPresent);
}

/**
 * A single job that exists is marked to run again, in case its present run began before this change.
 * Its time stays, unless it has failed and is backing off for long.
 */
const runAgainIfPresent = `on conflict (single_key) where single_key is not null do update set runs_again = true,
  run_at = iif(problem = '', run_at, min(run_at, excluded.created_at + ${maxBackOffWhenAskedMs}))`;

function seal({ vault }: Shop, secret: string | undefined): string | null {
  return secret === undefined ? null : vault.seal(secret);
}
