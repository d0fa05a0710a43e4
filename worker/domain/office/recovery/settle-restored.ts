import { and, eq, inArray } from "drizzle-orm";
import { attemptsWhere, attemptWrites, isOutstanding } from "#domain/fulfilment/delivery";
import { supplierLabel, supplierOf } from "#domain/fulfilment/suppliers";
import { among, auditWrite, commit, read, type Shop, withRetries } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import {
  type Moved,
  nameOrders,
  notifyBuyers,
  type Order,
  orders,
  ordersWhere,
  partitionMovable,
  type ShownMove,
  type Step,
  showMove,
  stepWrites,
} from "#domain/selling/orders";
import { attemptReplies, attempts } from "#tables/fulfilment/delivery";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { isOpen } from "#values/statuses";
import { refundedGuestReads, refuseIfMaybeRefunded } from "./refunded-guests";
import { restoreSearches } from "./tables";

type Finding = "was_sent" | "not_sent";

/** Records whether orders that a restore holds were delivered, and completes them or queues them again. */
export async function settleRestored(
  shop: Shop,
  admin: User,
  references: readonly string[],
  finding: Finding,
): Promise<Result<ShownMove>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const outcome = await withRetries(shop, () => settleOnce(shop, admin, references, finding));
  await notifyBuyers(shop, outcome.moved);
  return showMove(admin, ok(outcome));
}

async function settleOnce(
  shop: Shop,
  admin: User,
  references: readonly string[],
  finding: Finding,
): Promise<Moved> {
  const { db } = shop;
  const where = among(orders.reference, references);
  const { found, tried, answered, searches, ...guests } = await read(db, {
    ...refundedGuestReads(db, references),
    found: ordersWhere(db, where),
    tried: attemptsWhere(db, where),
    searches: db.select().from(restoreSearches).where(among(restoreSearches.orderReference, references)),
    answered: db
      .select({ reference: attempts.reference })
      .from(attempts)
      .innerJoin(
        attemptReplies,
        and(
          eq(attemptReplies.attemptReference, attempts.reference),
          eq(attemptReplies.number, attempts.lastReplyNumber),
        ),
      )
      .where(
        and(
          among(attempts.orderReference, references),
          inArray(attemptReplies.outcome, ["not_found", "out_of_reach"]),
        ),
      ),
  });
  const liveOf = (order: Order): typeof tried =>
    tried.filter((attempt) => attempt.orderReference === order.reference && isOutstanding(attempt));

  const { movable, skipped } = partitionMovable(references, found, (order): Refusal | undefined => {
    if (!isOpen(order.status) || order.holderKind !== "restore") {
      return refuse("wrong_status", "The restore no longer holds this order.");
    }
    // Under another key than an attempt's own, no answer could show that the supplier lacks it.
    const unanswered = liveOf(order).filter(
      (attempt) => !attempt.isUnseen && !answered.some(({ reference }) => reference === attempt.reference),
    );
    const searching = searches.filter(({ orderReference }) => orderReference === order.reference);
    const unconfirmed = [...unanswered, ...searching].find(
      ({ supplier }) => supplierOf(shop, supplier)?.lookUp,
    );
    if (finding === "was_sent") return undefined;
    if (!unconfirmed) return refuseIfMaybeRefunded(shop, order, guests);
    const supplier = supplierLabel(shop, unconfirmed.supplier);
    return refuse(
      "may_still_deliver",
      `${supplier} has not yet said that it lacks this order. Resume, and the shop asks.`,
    );
  });
  if (movable.length === 0) return { moved: [], skipped };

  const words = finding === "was_sent" ? "delivered" : "never sent";
  // An attempt at a delivered order is left open, since the bundle may have gone another way.
  const ended = finding === "not_sent" ? movable.flatMap(liveOf) : [];
  const report = {
    source: "admin",
    outcome: "not_bought",
    reply: `${admin.username} found that it was ${words}.`,
  } as const;
  const settled = movable.map(({ reference }) => reference);
  const steps = movable.flatMap((order) => stepsOf(order, finding));
  const writes = [
    ...stepWrites(shop, admin.id, steps),
    ...ended.flatMap((attempt) => attemptWrites(shop, attempt, report, { state: "not_bought" })),
    auditWrite(shop, admin.id, `found ${nameOrders(movable)} ${words} after a restore`),
  ];
  const { moved } = await commit(db, writes, { moved: ordersWhere(db, among(orders.reference, settled)) });
  return { moved, skipped };
}

function stepsOf(order: Order, finding: Finding): Step[] {
  const free = { holderKind: null, holderId: null };
  if (finding === "not_sent")
    return [{ order, kind: "handed_over", change: free, note: "Not sent since the backup." }];
  const completion: Step = { order, kind: "completed", change: { ...free, status: "completed" } };
  if (order.status !== "pending") return [completion];
  return [{ order, kind: "processing", change: { status: "processing" } }, completion];
}
