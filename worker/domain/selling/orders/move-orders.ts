import { among, type Shop } from "#domain/kernel";
import { parseKey } from "#domain/kernel/idempotency";
import { runCommand } from "#domain/money/wallet";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { groupBy } from "#values/group-by";
import { invalid, ok, type Result, refuse } from "#values/result";
import type { OrderStatus } from "#values/statuses";
import { parseReason } from "#values/text";
import { advanceOrders } from "./advance-orders";
import { type Moved, partitionMovable } from "./move-rules";
import { noSuchOrder, type Order, orderNamed, ordersWhere } from "./order";
import { rejectOrdersCommand } from "./reject-orders";
import { type ShownMove, type ShownOrder, showMove, showOrder, showOrders } from "./shown-order";
import { orders } from "./tables";

export interface Move {
  status: OrderStatus;
  /** For a rejection. The buyer sees it. */
  reason?: string | undefined;
  idempotencyKey?: string | undefined;
}

/** A rejection calls each buyer's wallet, and one request may make only so many calls. */
export const maxOrdersInMove = 200;
const defaultReason = "We could not deliver this order.";

/** Changes the status of the orders that allow it, and returns why each of the others was skipped. */
export async function moveOrders(
  shop: Shop,
  admin: User,
  chosen: string[],
  { status, reason, idempotencyKey }: Move,
): Promise<Result<ShownMove>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const references = [...new Set(chosen)];
  if (references.length === 0) return invalid("references", "Select at least one order.");
  if (references.length > maxOrdersInMove)
    return refuse("too_large", `Move at most ${maxOrdersInMove} orders at once.`);
  const key = parseKey(shop, idempotencyKey);
  if (!key.ok) return key;
  if (status !== "rejected")
    return showMove(admin, await advanceOrders(shop, admin, { references, status, force: false }, key.value));
  const found = await ordersWhere(shop.db, among(orders.reference, references));
  const { movable, skipped } = partitionMovable(references, found, () => undefined);
  // A key covers one command, so each wallet gets its own, derived so that a repeat produces the same one.
  const keyFor = (userId: string): string => shop.vault.fingerprint(`${userId} ${key.value}`);
  const done = await reject(shop, admin, movable, { reason, force: false, keyFor });
  return done.ok
    ? ok({ moved: showOrders(admin, done.value.moved), skipped: [...skipped, ...done.value.skipped] })
    : done;
}

/** Moves one order. With `force` it overrules a supplier or batch that holds it. */
export async function moveOrder(
  shop: Shop,
  admin: User,
  name: string,
  { status, reason, idempotencyKey, force = false }: Move & { force?: boolean | undefined },
): Promise<Result<ShownOrder>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const key = parseKey(shop, idempotencyKey);
  if (!key.ok) return key;
  const [order] = await ordersWhere(shop.db, orderNamed(name));
  if (!order) return noSuchOrder;
  const outcome =
    status === "rejected"
      ? await reject(shop, admin, [order], { reason, force, keyFor: () => key.value })
      : await advanceOrders(shop, admin, { references: [order.reference], status, force }, key.value);
  if (!outcome.ok) return outcome;
  const [moved] = outcome.value.moved;
  return moved ? ok(showOrder(admin, moved)) : (outcome.value.skipped[0]?.refusal ?? noSuchOrder);
}

async function reject(
  shop: Shop,
  admin: User,
  chosen: Order[],
  options: { reason: string | undefined; force: boolean; keyFor(userId: string): string },
): Promise<Result<Moved>> {
  const reason = parseReason(options.reason);
  if (!reason.ok) return reason;
  const outcomes = await Promise.all(
    [...groupBy(chosen, (order) => order.userId)].map(async ([userId, own]): Promise<Moved> => {
      const references = own.map(({ reference }) => reference);
      const done = await runCommand(shop, rejectOrdersCommand, {
        userId,
        actorId: admin.id,
        input: { references, reason: reason.value || defaultReason, force: options.force },
        idempotencyKey: options.keyFor(userId),
      });
      if (done.ok) return { moved: done.value.orders, skipped: done.value.receipt.skipped };
      return { moved: [], skipped: references.map((reference) => ({ reference, refusal: done })) };
    }),
  );
  return ok({
    moved: outcomes.flatMap((outcome) => outcome.moved),
    skipped: outcomes.flatMap((outcome) => outcome.skipped),
  });
}
