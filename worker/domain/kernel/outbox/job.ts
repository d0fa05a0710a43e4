import { insertRows } from "#domain/kernel/database/rows";
import type { Write } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { capitalised } from "#values/text";
import { jobs } from "./tables";

export const supplierLanes = ["datamart", "hubnet", "supply"] as const;

/** Each outside service has a runner of its own, so that a slow one delays no other. */
export const lanes = ["shop", "paystack", ...supplierLanes, "sms", "email", "telegram"] as const;
export type Lane = (typeof lanes)[number];

export type Job = typeof jobs.$inferSelect;

/** A job runs at least once, so it must be safe to run again. One that throws counts as `failed`. */
export type JobHandler = (shop: Shop, job: Job) => Promise<JobOutcome>;

export type JobOutcome =
  | { end: "done" }
  /** Nothing is wrong, and there is more to do later. */
  | { end: "again"; afterMs: number }
  /** Worth another try after a back-off, a limited number of times. */
  | { end: "failed"; problem: string; afterMs?: number | undefined }
  /** No try will help. An admin sees it. */
  | { end: "dead"; problem: string };

export const done: JobOutcome = { end: "done" };

export interface NewJob {
  lane: Lane;
  kind: string;
  subject: string;
  sealed?: string;
  afterMs?: number;
}

/** The outbox rows to commit together with their cause, so that neither exists without the other. */
export function enqueue(shop: Shop, newJobs: readonly NewJob[]): Write[] {
  const createdAt = shop.now();
  return insertRows(
    jobs,
    newJobs.map(({ afterMs = 0, ...job }) => ({ ...job, runAt: createdAt + afterMs, createdAt })),
  );
}

/** `sms_top_up` is "SMS top-up". */
export function nameOfJob(kind: string): string {
  return capitalised(kind.replace(/^sms/, "SMS").replace("top_up", "top-up").replaceAll("_", " "));
}
