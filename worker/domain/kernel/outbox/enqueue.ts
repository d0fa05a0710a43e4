import { type SQL, sql } from "drizzle-orm";
import { assert } from "#values/assert";
import { minuteMs } from "#values/dates";
import { insertRows } from "../database/rows";
import type { Write } from "../database/transaction";
import type { Shop } from "../shop";
import type { JobType } from "./job";
import { jobs } from "./tables";

/** Adding a job needs no `decode`, so it takes any payload that has the fields which it stores. */
export type JobToAdd<Payload> = Omit<JobType<Payload>, "decode">;

/** Longer than a lease, so that bringing a job forward never hands a running one to a second runner. */
const maxBackOffWhenAskedMs = minuteMs;

/**
 * A single job that exists is marked to run again, in case its present run began before this change.
 * Its time stays, unless it has failed and is backing off for long.
 */
const runAgainIfPresent = `on conflict (single_key) where single_key is not null do update set runs_again = true,
  run_at = iif(problem = '', run_at, min(run_at, excluded.created_at + ${maxBackOffWhenAskedMs}))`;

/** Adds a job of each type for each payload. Commit it with its cause, so that neither exists without the other. */
export function jobWrites<Payload>(
  shop: Shop,
  types: JobToAdd<Payload> | JobToAdd<Payload>[],
  payloads: readonly NoInfer<Payload>[],
  afterMs?: number,
): Write[] {
  const createdAt = shop.now();
  const needed = [types].flat().filter(({ onlyIf }) => onlyIf?.(shop) ?? true);
  const rows = needed.flatMap((type) =>
    payloads.map((payload) => {
      const { subject, secret } = type.encode(payload);
      return {
        lane: typeof type.lane === "string" ? type.lane : type.lane(payload),
        kind: type.kind,
        subject,
        sealed: secret === undefined ? null : shop.vault.seal(secret),
        singleKey: type.isSingle ? `${type.kind} ${subject}` : null,
        runAt: createdAt + (afterMs ?? type.afterMs ?? 0),
        createdAt,
      };
    }),
  );
  return insertRows(jobs, rows, runAgainIfPresent);
}

/**
 * Adds a job for each `subject` that a query selects, when only the database knows which are needed.
 * If the job has an encoding, keep the query beside it.
 */
export function selectedJobWrites(
  shop: Shop,
  { kind, lane, onlyIf, isSingle, afterMs = 0 }: JobToAdd<never>,
  subjects: SQL,
  secret?: string,
): Write[] {
  assert(typeof lane === "string", "a job that is added by a query has one lane");
  if (onlyIf?.(shop) === false) return [];
  const wanted = sql`select ${lane} as lane, ${kind} as kind, subject from (${subjects})`;
  if (isSingle) return [singleJobsWrite(shop, wanted, afterMs)];
  const sealed = secret === undefined ? null : shop.vault.seal(secret);
  return [
    sql`insert into ${jobs} (lane, kind, subject, sealed, run_at, created_at)
      select *, ${sealed}, ${shop.now() + afterMs}, ${shop.now()} from (${wanted})`,
  ];
}

/** Asks for a run of each single job that `wanted` selects, as the columns `lane`, `kind` and `subject`. */
export function singleJobsWrite({ now }: Shop, wanted: SQL, afterMs = 0): Write {
  return sql`insert into ${jobs} (lane, kind, subject, single_key, run_at, created_at)
    select lane, kind, subject, kind || ' ' || subject, ${now() + afterMs}, ${now()}
    from (${wanted}) where true ${sql.raw(runAgainIfPresent)}`;
}
