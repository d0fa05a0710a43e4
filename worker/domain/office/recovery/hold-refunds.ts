import { and, eq, exists, inArray, isNull, sql } from "drizzle-orm";
import { refundBatchJob } from "#domain/fulfilment/batches";
import { commit, isJob, type Shop } from "#domain/kernel";
import { orders } from "#domain/selling/orders";
import { batchFailures } from "#tables/fulfilment/batches";
import { incidents } from "#tables/kernel/incidents";
import { jobs } from "#tables/kernel/outbox";

const unpaid = "It failed in its batch, and the refund that was chosen for it is not paid.";

/**
 * Withdraws the refunds that batches still owed, since the bundles may have been delivered after
 * all, and lists each order for an admin. The open ones must be held first.
 */
export async function holdOwedRefunds({ db, now }: Shop): Promise<void> {
  const isUnrefunded = and(eq(orders.reference, batchFailures.orderReference), eq(orders.isRefunded, false));
  const isOwed = and(
    isNull(batchFailures.redeliveredIn),
    exists(db.select({ id: orders.id }).from(orders).where(isUnrefunded)),
  );
  const owed = db.select({ reference: batchFailures.orderReference }).from(batchFailures).where(isOwed);
  await commit(db, [
    db
      .update(incidents)
      .set({ detail: sql`${incidents.detail} || ' ' || ${unpaid}` })
      .where(and(eq(incidents.kind, "restored_order"), inArray(incidents.subject, owed))),
    sql`insert into ${incidents} (cause, subject, detail, created_at)
      select 'failed_after_delivery', reference, ${`Held after a restore. ${unpaid}`}, ${now()}
      from ${orders} where status = 'completed' and reference in ${owed} on conflict do nothing`,
    // Deleting the job is not enough, because a batch's next refund pays every failure that is still owed.
    db.delete(batchFailures).where(isOwed),
    db.delete(jobs).where(isJob(refundBatchJob)),
  ]);
}
