import { isAdmin, type Role } from "#domain/people/accounts";
import { mapOk, type Result } from "#values/result";
import type { Moved } from "./move-rules";
import type { Order } from "./order";

type Amounts =
  | "pricePesewas"
  | "costPesewas"
  | "expectedCostPesewas"
  | "reversedPesewas"
  | "commissionPesewas"
  | "resalePesewas";

/** An order as admins and staff see it. For staff it has no price and no cost. */
export type ShownOrder = Omit<Order, Amounts> & Partial<Pick<Order, Amounts>>;
export type ShownMove = Omit<Moved, "moved"> & { moved: ShownOrder[] };

export function showOrder(viewer: Role, order: Order): ShownOrder {
  if (isAdmin(viewer)) return order;
  const {
    pricePesewas: _price,
    costPesewas: _cost,
    expectedCostPesewas: _expected,
    reversedPesewas: _reversed,
    commissionPesewas: _commission,
    resalePesewas: _resale,
    ...shown
  } = order;
  return shown;
}

export function showOrders(viewer: Role, found: readonly Order[]): ShownOrder[] {
  return found.map((order) => showOrder(viewer, order));
}

export function showMove(viewer: Role, outcome: Result<Moved>): Result<ShownMove> {
  return mapOk(outcome, ({ moved, skipped }) => ({ moved: showOrders(viewer, moved), skipped }));
}
