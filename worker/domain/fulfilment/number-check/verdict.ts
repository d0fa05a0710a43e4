import type { SupplierInLine } from "#domain/fulfilment/delivery";
import { type NumberCheck, type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";

export type Verdict =
  /** `unanswered` could have been checked and was not. `uncheckable` goes where nobody can tell. */
  | { kind: "listed" | "unanswered" | "uncheckable" }
  /** The wait is null when the order passes to a supplier, or a person, whose wait is not known. */
  | { kind: "new"; longestWaitDays: number | null };

export interface Finding {
  verdict: Verdict;
  /** The supplier whose answer is missing, and could change the verdict. One that is down is not asked. */
  toAsk?: { supplier: SupplierName; check: NumberCheck };
}

/**
 * Follows a number along the suppliers that its order would be tried at. One that takes an unlisted number
 * decides. One that refuses it passes the order on, and the next has a list of its own.
 */
export function followRoute(
  shop: Shop,
  route: readonly SupplierInLine[],
  isListedAt: (supplier: SupplierName) => boolean | null | undefined,
): Finding {
  let refused: Verdict | undefined;
  for (const { supplier, isOut } of route) {
    const check = supplierOf(shop, supplier)?.numberCheck;
    if (!check) break;
    const isListed = isListedAt(supplier);
    if (isListed) return { verdict: { kind: "listed" } };
    if (isListed !== false)
      return { verdict: refused ?? { kind: "unanswered" }, ...(!isOut && { toAsk: { supplier, check } }) };
    refused = { kind: "new", longestWaitDays: check.longestWaitDays };
    if (check.longestWaitDays !== null) return { verdict: refused };
  }
  return { verdict: refused ?? { kind: "uncheckable" } };
}
