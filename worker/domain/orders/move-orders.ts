import { groupBy } from "#values/group-by";
import { invalid, ok, type Result, refuse } from "#values/result";
import type { OrderStatus } from "#values/statuses";
import { parseReason } from "#values/text";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { audit } from "../audit/record";
import { commit, read } from "../core/batch";
import { withRetries } from "../core/retry";
import { among } from "../core/rows";
import type { Shop } from "../core/shop";
import { runCommand } from "../wallet/command";
import { nameOrders, refuseMove, type Skipped, sortOut } from "./move-rules";
import { noSuchOrder, type Order, orderNamed, ordersWhere } from "./order";
import { rejectOrdersCommand } from "./reject-orders";
import { type Step, stepWrites } from "./steps";
import { orders } from "./tables";

export interface Move {
  status: OrderStatus;
  /** For a rejection. The buyer sees it. */
  reason?: string | undefined;
}

export interface Moved {
  moved: Order[];
  skipped: Skipped[];
}

/** A rejection calls each buyer's wallet, and one request may make only so many calls. */
export const maxOrdersInMove = 200;
const usualReason = "We could not deliver this order.";

/** Moves those of the orders that may move, and says why each of the others stayed. */
export async function moveOrders(
  shop: Shop,
  admin: User,
  references: string[],
  move: Move,
): Promise<Result<Moved>> {
  if (!isAdmin(admin)) return adminsOnly;
  const distinct = [...new Set(references)];
  if (distinct.length === 0) return invalid("references", "Select at least one order.");
  if (distinct.length > maxOrdersInMove)
    return refuse("too_large", `Move at most ${maxOrdersInMove} orders at once.`);
  if (move.status !== "rejected") return ok(await advance(shop, admin, distinct, move.status, false));
  const { found } = await read(shop.db, { found: ordersWhere(shop.db, among(orders.reference, distinct)) });
  return reject(
    shop,
    admin,
    sortOut(distinct, found, () => undefined),
    { reason: move.reason },
  );
}

/** Moves one order. With `force` it overrules a supplier or batch that holds it. */
export async function moveOrder(
  shop: Shop,
  admin: User,
  name: string,
  move: Move & { force?: boolean | undefined; idempotencyKey?: string | undefined },
): Promise<Result<Order>> {
  if (!isAdmin(admin)) return adminsOnly;
  const [order] = (await read(shop.db, { found: ordersWhere(shop.db, orderNamed(name)) })).found;
  if (!order) return noSuchOrder;
  const outcome =
    move.status === "rejected"
      ? await reject(shop, admin, { movable: [order], skipped: [] }, move)
      : ok(await advance(shop, admin, [order.reference], move.status, move.force ?? false));
  if (!outcome.ok) return outcome;
  const [moved] = outcome.value.moved;
  return moved ? ok(moved) : (outcome.value.skipped[0]?.refusal ?? noSuchOrder);
}

/** No money moves, so this skips the wallets: the event numbers alone settle a race. */
async function advance(
  shop: Shop,
  admin: User,
  references: string[],
  status: Exclude<OrderStatus, "rejected">,
  force: boolean,
): Promise<Moved> {
  const { db } = shop;
  let tried: Moved = { moved: [], skipped: [] };
  const isOwnWork = (order: Order): boolean =>
    order.status === status && (status === "completed" || order.holderId === admin.id);
  const outcome = await withRetries(async (wasDropped): Promise<Moved> => {
    const { found } = await read(db, { found: ordersWhere(db, among(orders.reference, references)) });
    const landed = found.filter(({ id }) => tried.moved.some((order) => order.id === id));
    if (wasDropped && landed.length > 0 && landed.every(isOwnWork)) return { ...tried, moved: landed };
    const { movable, skipped } = sortOut(references, found, (order) => refuseMove(order, status, force));
    if (movable.length === 0 || status === "pending") return { moved: [], skipped };
    const change: Step["change"] =
      status === "processing" ? { status, holderKind: "person", holderId: admin.id } : { status };
    const steps = movable.map((order): Step => ({ order, kind: status, change }));
    const deed = `${status === "processing" ? "began processing" : "completed"} ${nameOrders(movable)}`;
    tried = { moved: movable, skipped };
    const ids = movable.map(({ id }) => id);
    const { moved } = await commit(db, [...stepWrites(shop, admin.id, steps), audit(shop, admin.id, deed)], {
      moved: ordersWhere(db, among(orders.id, ids)),
    });
    return { moved, skipped };
  });
  await tellBuyers(shop, outcome.moved);
  return outcome;
}

export async function tellBuyers(shop: Shop, changed: Order[]): Promise<void> {
  const byBuyer = groupBy(changed, (order) => order.userId);
  await Promise.all(
    [...byBuyer].map(([userId, records]) => shop.live.tellUser(userId, [{ kind: "orders", records }])),
  );
}

async function reject(
  shop: Shop,
  admin: User,
  { movable, skipped }: { movable: Order[]; skipped: Skipped[] },
  options: { reason?: string | undefined; force?: boolean | undefined; idempotencyKey?: string | undefined },
): Promise<Result<Moved>> {
  const reason = parseReason(options.reason);
  if (!reason.ok) return reason;
  const outcomes = await Promise.all(
    [...groupBy(movable, (order) => order.userId)].map(async ([userId, own]): Promise<Moved> => {
      const references = own.map(({ reference }) => reference);
      const done = await runCommand(shop, rejectOrdersCommand, {
        userId,
        actorId: admin.id,
        input: { references, reason: reason.value || usualReason, force: options.force ?? false },
        idempotencyKey: options.idempotencyKey,
      });
      if (done.ok) return { moved: done.value.orders, skipped: done.value.receipt.skipped };
      return { moved: [], skipped: references.map((reference) => ({ reference, refusal: done })) };
    }),
  );
  return ok({
    moved: outcomes.flatMap((outcome) => outcome.moved),
    skipped: [...skipped, ...outcomes.flatMap((outcome) => outcome.skipped)],
  });
}
