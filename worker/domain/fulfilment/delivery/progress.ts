import { commit, jobWrites, type Shop, withoutQueued, withRetries } from "#domain/kernel";
import { type Attempt, readAttemptContext } from "./attempt";
import { lookUpOnceJob } from "./jobs";
import { applyReport } from "./record-report";
import type { Progress, SupplierName } from "./supplier";

/** Records what a supplier's signed webhook says. A reference that was not sent to that supplier is ignored. */
export async function reportProgress(
  shop: Shop,
  supplier: SupplierName,
  reference: string,
  progress: Progress,
  reply: string,
): Promise<void> {
  await withRetries(shop, async () => {
    const context = await readAttemptContext(shop, reference);
    if (context?.attempt.supplier !== supplier) return;
    await applyReport(shop, context, { source: "webhook", outcome: progress, reply });
  });
}

/** For a webhook whose content cannot be trusted: it only triggers a look-up. */
export async function lookUpSoon(shop: Shop, supplier: SupplierName, reference: string): Promise<void> {
  const context = await readAttemptContext(shop, reference);
  if (context?.attempt.supplier === supplier) await queueLookUps(shop, [context.attempt]);
}

/** Queues a look-up of each attempt, unless one is already queued and has not started. */
export async function queueLookUps(shop: Shop, asked: readonly Attempt[]): Promise<void> {
  await commit(shop.db, jobWrites(shop, lookUpOnceJob, await withoutQueued(shop, lookUpOnceJob, asked)));
}
