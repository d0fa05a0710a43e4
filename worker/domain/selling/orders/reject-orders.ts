import { and, eq } from "drizzle-orm";
import { among, auditWrite } from "#domain/kernel";
import { type Change, defineCommand, type Transfer } from "#domain/money/wallet";
import { holdWarning } from "#values/holders";
import { ok, type Result, type Skipped } from "#values/result";
import { nameOrders, partitionMovable, refuseMove } from "./move-rules";
import { describeOrder, type Order, orderNews, ordersWhere } from "./order";
import { type Step, stepWrites } from "./steps";
import { orders } from "./tables";

interface Rejection {
  references: string[];
  reason: string;
  force: boolean;
}

interface Receipt {
  rejected: string[];
  skipped: Skipped[];
}

/** Rejects and refunds some of one buyer's orders, in one transaction. */
export const rejectOrdersCommand = defineCommand({
  kind: "reject_orders",
  reads: (db, { references }: Rejection, ownerId) => ({
    orders: ordersWhere(db, and(among(orders.reference, references), eq(orders.userId, ownerId))),
  }),
  decide(shop, { owner, actorId, input: { references, reason, force } }, facts): Result<Change<Receipt>> {
    const { movable, skipped } = partitionMovable(references, facts.orders, (order) =>
      refuseMove(order, "rejected", force),
    );
    // A refusal leaves the key free, so that the same form can be sent again with force.
    if (references.length === 1 && skipped[0]) return skipped[0].refusal;
    const change = { status: "rejected", reason, isRefunded: true } as const;
    const steps = movable.map(
      (order): Step => ({
        order,
        kind: "rejected",
        change,
        note: reason,
        isForced: holdWarning(order.holderKind) !== undefined,
      }),
    );
    const action = `rejected ${nameOrders(movable)}${force ? " by force" : ""}: ${reason}`;
    return ok({
      transfers: movable.flatMap(refundTransfers),
      writes:
        steps.length > 0
          ? [...stepWrites(shop, actorId, steps), auditWrite(shop, actorId, action, owner.id)]
          : [],
      receipt: { rejected: movable.map(({ reference }) => reference), skipped },
    });
  },
  readBack: (db, { rejected }: Receipt) => ({ orders: ordersWhere(db, among(orders.reference, rejected)) }),
  news: (after) => orderNews.of(after.orders),
});

/** The transfers that return an order's price, less what its buyer already has back from Paystack. */
export function refundTransfers(order: Order): Transfer[] {
  const about = { cause: order.reference, memo: describeOrder(order) };
  const refund: Transfer = { ...about, kind: "refund", amountPesewas: order.pricePesewas };
  if (order.reversedPesewas === 0) return [refund];
  return [refund, { ...about, kind: "card_recovery", amountPesewas: order.reversedPesewas }];
}
