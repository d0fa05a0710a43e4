import { isOpen } from "#values/statuses";
import type { Order } from "./order";

/** The supplier that has an order or delivered it, with what it calls the order and what it charged. */
export interface OrderSupplier {
  name: string;
  reference: string;
  /** Null until the supplier has said. */
  chargePesewas: number | null;
}

type Costs = Pick<Order, "costPesewas" | "expectedCostPesewas">;
type SupplierColumns = Costs & Pick<Order, "supplier" | "supplierReference">;

/** The order's columns when that supplier has it, or when none has. */
export function supplierColumns(order: Costs, supplier: OrderSupplier | null): SupplierColumns {
  const charge = supplier?.chargePesewas ?? null;
  return {
    supplier: supplier?.name ?? null,
    supplierReference: supplier?.reference ?? null,
    costPesewas: charge ?? soldAtCost(order),
    expectedCostPesewas: charge === null ? null : soldAtCost(order),
  };
}

/** The package's cost when the order was placed, whatever has been charged since. */
export function soldAtCost(order: Costs): number {
  return order.expectedCostPesewas ?? order.costPesewas;
}

/** What the order's supplier charged, or null if none has said. */
export function chargeOf(order: Costs): number | null {
  return order.expectedCostPesewas === null ? null : order.costPesewas;
}

/**
 * Whether a change of holder takes the order from its supplier. A restore's hold does not, since the supplier may
 * still have it, and nor does letting go of an order that has ended.
 */
export function leavesSupplier(before: Order, after: Order): boolean {
  if (after.holderId === before.holderId || after.holderKind === "restore") return false;
  return after.holderKind !== null || isOpen(after.status);
}
