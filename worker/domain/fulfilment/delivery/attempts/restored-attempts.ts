// Attempts that a restored database lacks, because they were made after its backup.

import { eq, type SQL, sql } from "drizzle-orm";
import type { LookUpAnswer, SupplierName } from "#domain/fulfilment/suppliers";
import { commit, type Shop, withRetries } from "#domain/kernel";
import { cancelJobWrite } from "#domain/kernel/outbox";
import { type Order, orders } from "#domain/selling/orders";
import { routeOfOrder } from "../routes/waiting";
import { attempts, orderRoutes } from "../tables";
import {
  type Attempt,
  attemptReference,
  attemptsWhere,
  attemptWrites,
  followAttemptJob,
  nextAttempt,
} from "./attempt";
import { followAttemptWrites, recordReport } from "./record-report";

/**
 * A column for a query on `orders`: any supplier that an admin chose for it, and then those on its route. It
 * does not ask which are connected, because a restore runs without the shop's keys.
 */
export const possibleSuppliers: SQL<SupplierName[]> =
  sql`(select json_group_array(distinct name order by place) from (
  select own.supplier as name, -1 as place from ${orderRoutes} own
    where own.order_reference = ${orders}.reference and own.supplier is not null
  union all select name, place from ${routeOfOrder}))`.mapWith((json: string): SupplierName[] =>
    JSON.parse(json),
  );

/** The row for an attempt that may have been sent at any time since its order was placed, and to any reply. */
export function presumedAttempt(shop: Shop, order: Order, supplier: SupplierName, tried: Attempt[]): Attempt {
  const attempt = nextAttempt(shop, order, supplier, tried);
  return { ...attempt, sendResult: "neutral", isResendBarred: true, createdAt: order.createdAt };
}

/** Stores an attempt that a supplier turns out to have, and then its answer. */
export async function adoptAttempt(
  shop: Shop,
  order: Order,
  { supplier, number }: Pick<Attempt, "supplier" | "number">,
  answer: LookUpAnswer,
): Promise<void> {
  const { db } = shop;
  const reference = attemptReference(order, number);
  const found = { ...presumedAttempt(shop, order, supplier, []), reference, number };
  const report = {
    source: "look_up",
    outcome: "not_bought",
    reply: "A later attempt was found, so this one had ended.",
  } as const;
  await withRetries(shop, async () => {
    const tried = await attemptsWhere(db, eq(orders.id, order.id));
    const ended = tried.filter((attempt) => attempt.state === "unknown" && attempt.number < number);
    await commit(db, [
      // The restore may have presumed that this number went to another supplier.
      db
        .insert(attempts)
        .values(found)
        .onConflictDoUpdate({ target: attempts.reference, set: { supplier, keyId: found.keyId } }),
      ...ended.flatMap((attempt) => attemptWrites(shop, attempt, report, { state: "not_bought" })),
      ...tried
        .filter((attempt) => attempt.number === number)
        .map((attempt) => cancelJobWrite(shop, followAttemptJob, attempt)),
      ...followAttemptWrites(shop, found),
    ]);
  });
  await recordReport(shop, reference, { source: "look_up", ...answer });
}
