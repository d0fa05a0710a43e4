import { and, eq, inArray, lte } from "drizzle-orm";
import { withRetries } from "#domain/kernel/database/retry";
import { among } from "#domain/kernel/database/rows";
import { commit, read } from "#domain/kernel/database/transaction";
import { enqueue, supplierLanes } from "#domain/kernel/outbox/job";
import { jobs } from "#domain/kernel/outbox/tables";
import type { Shop } from "#domain/kernel/shop";
import { type Attempt, readStanding } from "./attempt";
import { recordOn } from "./record";
import type { Progress, SupplierName } from "./supplier";

/** What a supplier's signed webhook says. A reference that was not sent to that supplier touches nothing. */
export async function reportProgress(
  shop: Shop,
  supplier: SupplierName,
  reference: string,
  progress: Progress,
  reply: string,
): Promise<void> {
  await withRetries(shop, async () => {
    const standing = await readStanding(shop, reference);
    if (standing?.attempt.supplier !== supplier) return;
    await recordOn(shop, standing, { source: "webhook", outcome: progress, reply });
  });
}

/** For a webhook that cannot be trusted for more than a cue to ask. */
export async function lookUpSoon(shop: Shop, supplier: SupplierName, reference: string): Promise<void> {
  const standing = await readStanding(shop, reference);
  if (standing?.attempt.supplier === supplier) await queueLookUps(shop, [standing.attempt]);
}

/** A look-up that has not begun serves for any number of cues. */
export async function queueLookUps(shop: Shop, asked: readonly Attempt[]): Promise<void> {
  const { db } = shop;
  const kind = "look_up_once";
  const references = asked.map(({ reference }) => reference);
  // It is due, so the index passes over the look-ups that wait for their time.
  const isDue = and(
    eq(jobs.status, "waiting"),
    inArray(jobs.lane, supplierLanes),
    lte(jobs.runAt, shop.now()),
  );
  const { queued } = await read(db, {
    queued: db
      .select({ subject: jobs.subject })
      .from(jobs)
      .where(and(isDue, eq(jobs.kind, kind), eq(jobs.takes, 0), among(jobs.subject, references))),
  });
  const newJobs = asked
    .filter(({ reference }) => !queued.some(({ subject }) => subject === reference))
    .map(({ supplier, reference }) => ({ lane: supplier, kind, subject: reference }));
  await commit(db, enqueue(shop, newJobs));
}
