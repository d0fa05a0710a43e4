import { eq, getTableColumns, inArray, type SQL } from "drizzle-orm";
import { cleanReference, type Database, type Keyset, type Read, read } from "#domain/kernel";
import { users } from "#domain/people/accounts";
import { type Order, orders, ordersWhere } from "#domain/selling/orders";
import { outcomeOf } from "#values/outcomes";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { isOpen } from "#values/statuses";
import { batches, batchFailures, batchOrders } from "./tables";

export type Batch = typeof batches.$inferSelect & { takerName: string };
type Failure = typeof batchFailures.$inferSelect;

/** The state of an order within one batch. "out" means that it awaits the batch's outcome. */
export type BatchItemState =
  "out" | "delivered" | "refunding" | "refunded" | "redelivered" | "withdrawn" | "released";

export interface BatchItem {
  order: Order;
  state: BatchItemState;
  failure: Failure | undefined;
}

export interface BatchWithItems {
  batch: Batch;
  /** Oldest order first. */
  items: BatchItem[];
}

const noSuchBatch: Refusal = refuse("not_found", "There is no such batch.");

export function batchesWhere(
  db: Database,
  where: SQL | undefined,
  page?: Pick<Keyset, "orderBy" | "limit">,
): Read<Batch[]> {
  return db
    .select({ ...getTableColumns(batches), takerName: users.username })
    .from(batches)
    .innerJoin(users, eq(users.id, batches.takenBy))
    .where(where)
    .orderBy(...(page?.orderBy ?? [batches.createdAt]))
    .limit(page?.limit ?? -1);
}

export async function readBatch(db: Database, typed: string): Promise<Result<BatchWithItems>> {
  const reference = cleanReference(typed);
  const inBatch = eq(batchOrders.batchReference, reference);
  const references = db.select({ reference: batchOrders.orderReference }).from(batchOrders).where(inBatch);
  const rows = await read(db, {
    batches: batchesWhere(db, eq(batches.reference, reference)),
    orders: ordersWhere(db, inArray(orders.reference, references)),
    failures: db.select().from(batchFailures).where(eq(batchFailures.batchReference, reference)),
  });
  const [batch] = rows.batches;
  if (!batch) return noSuchBatch;
  const failures = new Map(rows.failures.map((failure) => [failure.orderReference, failure]));
  const items = rows.orders.map((order): BatchItem => {
    const failure = failures.get(order.reference);
    return { order, failure, state: stateOf(batch, order, failure) };
  });
  return ok({ batch, items });
}

function stateOf(batch: Batch, order: Order, failure?: Failure): BatchItemState {
  if (batch.isReleased) return "released";
  if (failure?.redeliveredIn) return "redelivered";
  if (order.isRefunded) return "refunded";
  if (failure) return "refunding";
  // Restoring a backup takes an open order out of its batch, and it may since have gone to someone else.
  const isElsewhere = isOpen(order.status) || order.holderId !== null;
  if (isElsewhere && order.holderId !== batch.reference) return "withdrawn";
  // A forced move or a supplier's late report can complete an order while its batch is still open.
  return batch.closedAt !== null || outcomeOf(order) === "delivered" ? "delivered" : "out";
}

/** Refuses a closed batch, which can be neither completed nor released. */
export function refuseClosed({ closedAt, isReleased }: Batch): Refusal | undefined {
  if (closedAt === null) return undefined;
  return refuse("wrong_status", `This batch is already ${isReleased ? "released" : "completed"}.`);
}

/** Refuses to release a batch that is closed, is a redelivery, or was evidently sent to a supplier. */
export function refuseRelease({ batch, items }: BatchWithItems): Refusal | undefined {
  if (batch.redeliveryOf)
    return refuse("wrong_status", "A redelivery cannot be released. Complete it, or refund its orders.");
  if (items.some(({ failure }) => failure))
    return refuse("may_still_deliver", "Some of its orders have failed, so this batch was sent on.");
  return refuseClosed(batch);
}

/** Whether the order can still be marked as failed in this batch, and so be refunded or redelivered. */
export function canMarkFailed({ state }: Pick<BatchItem, "state">): boolean {
  return state === "out" || state === "delivered";
}
