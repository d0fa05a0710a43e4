import { capitalised } from "#values/text";
import type { Shop } from "../shop";
import type { jobs } from "./tables";

/** `shop`, an outside service or a bulk lane. Each has its own runner, so that a slow one delays no other. */
export type Lane = string;

/** For messages to thousands of people, so that they never take a slot from one that somebody is waiting for. */
export const bulkLanes = { sms: "sms_bulk", telegram: "telegram_bulk" } as const;

export function lanesOf({ services }: Shop): Lane[] {
  return ["shop", ...services.map(({ name }) => name), ...Object.values(bulkLanes)];
}

/** A job as it is stored. */
export type Job = typeof jobs.$inferSelect;

interface JobOptions<Payload> {
  lane: Lane | ((payload: Payload) => Lane);
  /** The job is added only in a shop for which this holds, such as one that can send SMS. */
  onlyIf?: (shop: Shop) => boolean;
  /** How long it waits before its first run, unless the caller that adds it says otherwise. */
  afterMs?: number;
  /**
   * A single job brings something up to date, such as a chat's alerts. However often it is added for
   * one subject, one waits and one runs at a time.
   */
  isSingle?: boolean;
}

/** How a payload is stored. Jobs outlive a release, so `decode` must read all that `encode` ever wrote. */
export interface Encoding<Payload> {
  /** Admins see the subject. The secret is encrypted. */
  encode: (payload: Payload) => { subject: string; secret?: string };
  decode: (stored: { subject: string; secret: string; lane: Lane }) => Payload;
}

export type JobType<Payload> = JobOptions<Payload> & Encoding<Payload> & { kind: string };

/** `kind` is stored, and so never changes. With no encoding, the payload is a string and is the subject. */
export function defineJob<Payload>(
  kind: string,
  options: JobOptions<Payload> & Encoding<Payload>,
): JobType<Payload>;
export function defineJob(kind: string, options: JobOptions<string>): JobType<string>;
export function defineJob(kind: string, options: JobOptions<string>): JobType<string> {
  return { kind, encode: (subject) => ({ subject }), decode: ({ subject }) => subject, ...options };
}

export type JobOutcome =
  | { end: "done" }
  /** Nothing is wrong, and there is more to do later. */
  | { end: "again"; afterMs: number }
  /** Worth another try after a back-off, a limited number of times. */
  | { end: "failed"; problem: string; afterMs?: number | undefined }
  /** No try will help. An admin sees it. */
  | { end: "dead"; problem: string };

export const done: JobOutcome = { end: "done" };

export interface JobHandler {
  type: Pick<JobType<never>, "kind" | "isSingle">;
  run(shop: Shop, job: Job): Promise<JobOutcome>;
}

/** A job runs at least once, so `run` must be safe to repeat. One that throws counts as `failed`. */
export function handle<Payload>(
  type: JobType<Payload>,
  run: (shop: Shop, payload: Payload, job: Job) => Promise<JobOutcome>,
): JobHandler {
  return {
    type,
    run(shop, job) {
      const secret = job.sealed === null ? "" : shop.vault.open(job.sealed);
      return run(shop, type.decode({ ...job, secret }), job);
    },
  };
}

/** `sms_top_up` is "SMS top-up". */
export function nameOfJob(kind: string): string {
  return capitalised(kind.replace(/^sms/, "SMS").replace("top_up", "top-up").replaceAll("_", " "));
}
