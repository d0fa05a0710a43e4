import { among, auditWrite, type Read, type Shop } from "#domain/kernel";
import { changeOnce } from "#domain/kernel/idempotency";
import type { User } from "#domain/people/accounts";
import { groupBy } from "#values/group-by";
import { ok, type Result } from "#values/result";
import type { OrderStatus } from "#values/statuses";
import { type Moved, nameOrders, partitionMovable, refuseMove } from "./move-rules";
import { type Order, orderNews, ordersWhere } from "./order";
import { type Step, stepWrites } from "./steps";
import { orders } from "./tables";

interface Advance {
  references: string[];
  status: Exclude<OrderStatus, "rejected">;
  force: boolean;
}

/**
 * Moves orders to processing or completed. No money moves, so this bypasses the wallets, and the unique event
 * number makes the loser of a race fail. A repeat gets the first answer, not a list of orders "already"
 * moved.
 */
export async function advanceOrders(
  shop: Shop,
  admin: User,
  { references, status, force }: Advance,
  idempotencyKey: string | undefined,
): Promise<Result<Moved>> {
  const readOrders = (): Read<Order[]> => ordersWhere(shop.db, among(orders.reference, references));
  const content = ["advance_orders", references, status, force];
  const done = await changeOnce(shop, { actorId: admin.id, idempotencyKey, content }, async () => {
    const found = await readOrders();
    const { movable, skipped } = partitionMovable(references, found, (order) =>
      refuseMove(order, status, force),
    );
    if (movable.length === 0 || status === "pending") return ok({ writes: [], receipt: { skipped } });
    const change: Step["change"] =
      status === "processing" ? { status, holderKind: "person", holderId: admin.id } : { status };
    const steps = movable.map((order): Step => ({ order, kind: status, change }));
    const verb = status === "processing" ? "began processing" : "completed";
    const action = `${verb} ${nameOrders(movable)}${force ? " by force" : ""}`;
    const writes = [
      ...stepWrites(shop, admin.id, steps),
      auditWrite(shop, admin.id, action, soleBuyerId(movable)),
    ];
    return ok({ writes, receipt: { skipped } });
  });
  if (!done.ok) return done;
  const { skipped } = done.value;
  const stayed = new Set(skipped.map(({ reference }) => reference));
  const moved = (await readOrders()).filter(({ reference }) => !stayed.has(reference));
  await notifyBuyers(shop, moved);
  return ok({ moved, skipped });
}

export function soleBuyerId([first, ...others]: readonly Order[]): string | undefined {
  return others.every(({ userId }) => userId === first?.userId) ? first?.userId : undefined;
}

export async function notifyBuyers(shop: Shop, changed: Order[]): Promise<void> {
  const byBuyer = groupBy(changed, (order) => order.userId);
  await Promise.all(
    [...byBuyer].map(([userId, records]) => shop.live.tellUser(userId, orderNews.of(records))),
  );
}
