import type { Shop } from "#domain/kernel";
import type { Order } from "#domain/selling/orders";
import { type SupplierName, supplierOf } from "./supplier";

/**
 * The reference under which a supplier's own records show an attempt: the one that it returned, or else its prefix
 * and ours. Whatever a person reads or exports uses this spelling, so that they can search for it there.
 */
export function supplierReferenceOf(
  shop: Shop,
  attempt: { supplier: SupplierName; reference: string; supplierReference: string | null },
): string {
  return (
    attempt.supplierReference ??
    (supplierOf(shop, attempt.supplier)?.referencePrefix ?? "") + attempt.reference
  );
}

/** The same for an order, or null if no supplier has it. One sent by release 0.1.0 has only its holder to go by. */
export function orderSupplierReference(
  shop: Shop,
  order: Pick<Order, "supplier" | "supplierReference" | "holderKind" | "holderId">,
): string | null {
  const { supplier, supplierReference, holderKind, holderId } = order;
  if (supplier === null || holderKind !== "supplier" || holderId === null) return supplierReference;
  return supplierReferenceOf(shop, { supplier, reference: holderId, supplierReference });
}
