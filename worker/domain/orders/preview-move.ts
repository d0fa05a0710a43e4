import { ok, type Result } from "#values/result";
import type { OrderStatus } from "#values/statuses";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import { among } from "../core/rows";
import type { Shop } from "../core/shop";
import { refuseMove, type Skipped, sortOut } from "./move-rules";
import { type Order, ordersWhere } from "./order";
import { orders } from "./tables";

export interface MovePreview {
  movable: Order[];
  skipped: Skipped[];
}

/** What `moveOrders` would do with these orders as they stand now. */
export async function previewMove(
  shop: Shop,
  admin: User,
  references: string[],
  status: OrderStatus,
): Promise<Result<MovePreview>> {
  if (!isAdmin(admin)) return adminsOnly;
  const distinct = [...new Set(references)];
  const { found } = await read(shop.db, { found: ordersWhere(shop.db, among(orders.reference, distinct)) });
  return ok(sortOut(distinct, found, (order) => refuseMove(order, status, false)));
}
