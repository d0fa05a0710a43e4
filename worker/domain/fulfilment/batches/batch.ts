import { eq, getTableColumns, inArray, type SQL } from "drizzle-orm";
import { cleanReference } from "#domain/kernel/crypto/random";
import type { Keyset } from "#domain/kernel/database/paging";
import { type Read, read } from "#domain/kernel/database/transaction";
import type { Database } from "#domain/kernel/shop";
import { users } from "#domain/people/accounts/tables";
import { type Order, ordersWhere } from "#domain/selling/orders/order";
import { orders } from "#domain/selling/orders/tables";
import { outcomeOf } from "#values/outcomes";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { isOpen } from "#values/statuses";
import { batches, batchFailures, batchOrders } from "./tables";

export type Batch = typeof batches.$inferSelect & { takerName: string };
type Failure = typeof batchFailures.$inferSelect;

/** Where an order stands as far as one batch goes. */
export type Standing =
  "out" | "delivered" | "refunding" | "refunded" | "redelivered" | "withdrawn" | "released";

export interface Member {
  order: Order;
  standing: Standing;
  failure: Failure | undefined;
}

export interface WholeBatch {
  batch: Batch;
  /** Oldest order first. */
  members: Member[];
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

export async function readBatch(db: Database, typed: string): Promise<Result<WholeBatch>> {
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
  const members = rows.orders.map((order): Member => {
    const failure = failures.get(order.reference);
    return { order, failure, standing: standingOf(batch, order, failure) };
  });
  return ok({ batch, members });
}

function standingOf(batch: Batch, order: Order, failure?: Failure): Standing {
  if (batch.isReleased) return "released";
  if (failure?.redeliveredIn) return "redelivered";
  if (order.isRefunded) return "refunded";
  if (failure) return "refunding";
  // A restore takes an open order from its batch, and it may since have gone to someone else.
  const isElsewhere = isOpen(order.status) || order.holderId !== null;
  if (isElsewhere && order.holderId !== batch.reference) return "withdrawn";
  // A forced move or a supplier's late news can complete an order while its batch is open.
  return batch.closedAt !== null || outcomeOf(order) === "delivered" ? "delivered" : "out";
}

/** Why it can be neither completed nor released, if it is closed. */
export function refuseClosed({ closedAt, isReleased }: Batch): Refusal | undefined {
  if (closedAt === null) return undefined;
  return refuse("wrong_status", `This batch is already ${isReleased ? "released" : "completed"}.`);
}

/** Why it cannot be given back as a list that was never sent on, if it cannot. */
export function refuseRelease({ batch, members }: WholeBatch): Refusal | undefined {
  if (batch.redeliveryOf)
    return refuse("wrong_status", "A redelivery cannot be released. Complete it, or refund its orders.");
  if (members.some(({ failure }) => failure))
    return refuse("may_still_deliver", "Some of its orders have failed, so this batch was sent on.");
  return refuseClosed(batch);
}

/** Whether it can still be refunded or redelivered from this batch. */
export function mayFail({ standing }: Pick<Member, "standing">): boolean {
  return standing === "out" || standing === "delivered";
}
