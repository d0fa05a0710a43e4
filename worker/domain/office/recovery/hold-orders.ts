import { and, eq, exists, inArray, isNull, sql } from "drizzle-orm";
import { refundBatchJob } from "#domain/fulfilment/batches";
import {
  type Attempt,
  attemptsWhere,
  attemptWrites,
  followAttemptJob,
  isOutstanding,
  possibleSuppliers,
  presumedAttempt,
} from "#domain/fulfilment/delivery";
import { type SupplierName, supplierLabel, supplierReferenceOf } from "#domain/fulfilment/suppliers";
import { commit, insertRows, read, type Shop, withRetries } from "#domain/kernel";
import { isJob, jobWrites } from "#domain/kernel/outbox";
import { type Order, orders, ordersWhere, type Step, stepWrites } from "#domain/selling/orders";
import { batchFailures } from "#tables/fulfilment/batches";
import { attempts, orderRoutes } from "#tables/fulfilment/delivery";
import { incidents } from "#tables/kernel/incidents";
import { jobs } from "#tables/kernel/outbox";
import { keysAtBackup } from "./keys-at-backup";

/** Keeps each statement under D1's limit of 100 KB, even with its values inlined. */
const ordersAtOnce = 100;

const unpaid = "It failed in its batch, and the refund that was chosen for it is not paid.";

const restoreReport = {
  source: "admin",
  outcome: "unknown",
  reply: "The shop was restored from a backup.",
} as const;

/**
 * Puts every open order on hold, since it may have been delivered after the backup was made. For each, it
 * queues a look-up of the reference under which a supplier most likely received it.
 */
export async function holdOpenOrders(shop: Shop): Promise<void> {
  while ((await withRetries(shop, () => holdNextChunk(shop))) > 0);
}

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

async function holdNextChunk(shop: Shop): Promise<number> {
  const { db } = shop;
  const isNotHeldYet = and(
    inArray(orders.status, ["pending", "processing"]),
    sql`${orders.holderKind} is not 'restore'`,
  );
  const some = inArray(
    orders.id,
    db.select({ id: orders.id }).from(orders).where(isNotHeldYet).orderBy(orders.id).limit(ordersAtOnce),
  );
  const { found, tried, routes, keys } = await read(db, {
    found: ordersWhere(db, some),
    tried: attemptsWhere(db, some),
    keys: keysAtBackup(db),
    routes: db
      .select({
        id: orders.id,
        suppliers: possibleSuppliers,
        isForAdmin: sql`exists (select 1 from ${orderRoutes} own
          where own.order_reference = ${orders}.reference and own.supplier is null)`.mapWith(Boolean),
      })
      .from(orders)
      .where(some),
  });
  if (found.length === 0) return 0;

  const live = tried.filter(isOutstanding);
  const routeOf = (order: Order): (typeof routes)[number] | undefined =>
    routes.find(({ id }) => id === order.id);
  const presumedAttempts = found.flatMap((order) => {
    const { suppliers: [first] = [], isForAdmin } = routeOf(order) ?? {};
    if (!first || isForAdmin || order.holderKind !== null) return [];
    const keyId = keys.find(({ supplier }) => supplier === first)?.keyId ?? null;
    return [{ ...presumedAttempt(shop, order, first, tried), keyId }];
  });
  const toLookUp = [...live, ...presumedAttempts];
  const held = found.map((order) => ({
    order,
    note: whereToLook(shop, order, toLookUp, routeOf(order)?.suppliers ?? []),
  }));
  // Its reply, which the backup lacks, may have been one after which a resend is not safe.
  const doubted = { state: "unknown", isResendBarred: true } as const;
  const change = { holderKind: "restore", holderId: "restore" } as const;
  const steps = held.map((one): Step => ({ ...one, kind: "handed_over", change }));
  const opened = held.map(({ order, note }) => ({
    kind: "restored_order" as const,
    subject: order.reference,
    detail: note,
    createdAt: shop.now(),
  }));
  await commit(db, [
    ...stepWrites(shop, null, steps),
    ...insertRows(attempts, presumedAttempts),
    ...live.flatMap((attempt) => attemptWrites(shop, attempt, restoreReport, doubted)),
    db.delete(jobs).where(isJob(followAttemptJob, live)),
    ...jobWrites(shop, followAttemptJob, toLookUp),
    ...insertRows(incidents, opened, "on conflict do nothing"),
  ]);
  return found.length;
}

function whereToLook(shop: Shop, order: Order, toLookUp: Attempt[], route: SupplierName[]): string {
  const attempt = toLookUp.find(({ orderReference }) => orderReference === order.reference);
  if (attempt) {
    const likeliest = `${supplierLabel(shop, attempt.supplier)} may have it as ${supplierReferenceOf(shop, attempt)}.`;
    const others = route.flatMap((name) => (name === attempt.supplier ? [] : supplierLabel(shop, name)));
    const elsewhere = others.length > 0 ? ` It may also have gone to ${others.join(" or ")}.` : "";
    return `Held after a restore. ${likeliest}${elsewhere}`;
  }
  if (order.holderKind === "batch") return `Held after a restore. It was in batch ${order.holderId}.`;
  return "Held after a restore. It may have been delivered by hand.";
}
