import { and, inArray, sql } from "drizzle-orm";
import {
  type Attempt,
  attemptsWhere,
  attemptWrites,
  followAttemptJob,
  isOutstanding,
  nextAttempt,
  supplierLabel,
  supplierOfOrder,
} from "#domain/fulfilment/delivery";
import { commit, insertRows, isJob, jobWrites, read, type Shop, withRetries } from "#domain/kernel";
import { type Order, orders, ordersWhere, stepWrites } from "#domain/selling/orders";
import { attempts } from "#tables/fulfilment/delivery";
import { incidents } from "#tables/kernel/incidents";
import { jobs } from "#tables/kernel/outbox";

/** Keeps each statement under D1's limit of 100 KB, even with its values inlined. */
const ordersAtOnce = 100;

const restoreReport = {
  source: "admin",
  outcome: "unknown",
  reply: "The shop was restored from a backup.",
} as const;

/**
 * Puts every open order on hold, since it may have been delivered after the backup was made. For each, it
 * queues a look-up of the reference under which a supplier may have received it.
 */
export async function holdOpenOrders(shop: Shop): Promise<void> {
  while ((await withRetries(shop, () => holdNextChunk(shop))) > 0);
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
  const { found, tried, routes } = await read(db, {
    found: ordersWhere(db, some),
    tried: attemptsWhere(db, some),
    routes: db.select({ id: orders.id, supplier: supplierOfOrder }).from(orders).where(some),
  });
  if (found.length === 0) return 0;

  const live = tried.filter(isOutstanding);
  const presumedAttempts = found.flatMap((order) => {
    const supplier = routes.find(({ id }) => id === order.id)?.supplier;
    return supplier && order.holderKind === null ? [nextAttempt(shop, order, supplier, tried)] : [];
  });
  const toLookUp = [...live, ...presumedAttempts];
  const held = found.map((order) => ({ order, note: whereToLook(shop, order, toLookUp) }));
  const change = { holderKind: "restore", holderId: "restore" } as const;
  await commit(db, [
    ...stepWrites(
      shop,
      null,
      held.map((one) => ({ ...one, kind: "handed_over", change })),
    ),
    ...insertRows(attempts, presumedAttempts),
    ...live.flatMap((attempt) => attemptWrites(shop, attempt, restoreReport, { state: "unknown" })),
    db.delete(jobs).where(isJob(followAttemptJob, live)),
    ...jobWrites(shop, followAttemptJob, toLookUp),
    ...insertRows(
      incidents,
      held.map(({ order, note }) => ({
        kind: "restored_order" as const,
        subject: order.reference,
        detail: note,
        createdAt: shop.now(),
      })),
      "on conflict do nothing",
    ),
  ]);
  return found.length;
}

function whereToLook(shop: Shop, order: Order, toLookUp: Attempt[]): string {
  const attempt = toLookUp.find(({ orderReference }) => orderReference === order.reference);
  if (attempt)
    return `Held after a restore. ${supplierLabel(shop, attempt.supplier)} may have it as ${attempt.reference}.`;
  if (order.holderKind === "batch") return `Held after a restore. It was in batch ${order.holderId}.`;
  return "Held after a restore. It may have been delivered by hand.";
}
