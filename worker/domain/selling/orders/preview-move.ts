import { and, asc, eq, inArray, isNull, or } from "drizzle-orm";
import { among, type Shop, unindexed } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { ok, type Result, type Skipped } from "#values/result";
import { canMove, type OrderStatus, orderStatuses } from "#values/statuses";
import { inLot } from "./lot";
import { maxOrdersInMove } from "./move-orders";
import { partitionMovable, refuseMove } from "./move-rules";
import { ordersWhere } from "./order";
import { type ShownOrder, showOrders } from "./shown-order";
import { orders } from "./tables";

export interface MovePreview {
  movable: ShownOrder[];
  skipped: Skipped[];
}

/** What `moveOrders` would do with these orders as they stand now. */
export async function previewMove(
  shop: Shop,
  admin: User,
  references: string[],
  status: OrderStatus,
): Promise<Result<MovePreview>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const distinct = [...new Set(references)];
  const found = await ordersWhere(shop.db, among(orders.reference, distinct));
  const { movable, skipped } = partitionMovable(distinct, found, (order) => refuseMove(order, status, false));
  return ok({ movable: showOrders(admin, movable), skipped });
}

/** The first orders of a lot that may move to that status, as many as one move takes. */
export async function previewLotMove(
  shop: Shop,
  admin: User,
  lot: string,
  status: OrderStatus,
): Promise<Result<MovePreview>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const from = orderStatuses.filter((current) => canMove(current, status));
  const isFree = or(isNull(orders.holderKind), eq(orders.holderKind, "person"));
  const where = and(inLot(admin, lot), unindexed(and(inArray(orders.status, from), isFree)));
  const movable = await ordersWhere(shop.db, where, { orderBy: [asc(orders.id)], limit: maxOrdersInMove });
  return ok({ movable: showOrders(admin, movable), skipped: [] });
}
