import { supplierOf } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import type { Order } from "#domain/selling/orders";
import type { Attempt } from "./attempt";

/** If the supplier still cannot find a reference after this many sends, an admin must decide. */
export const maxSends = 4;

/**
 * Whether the shop sends an unknown attempt again, under the same reference, once a look-up does not find it.
 * The first call may still arrive, so that is safe only where the supplier would catch the repeat.
 */
export function mayResend(shop: Shop, attempt: Attempt, { network }: Pick<Order, "network">): boolean {
  const supplier = supplierOf(shop, attempt.supplier);
  if (!supplier?.lookUp || !supplier.refusesRepeatsOn.includes(network)) return false;
  const { state, sends, isResendBarred } = attempt;
  return state === "unknown" && sends < maxSends && !isResendBarred && !isOtherAccount(shop, attempt);
}

/**
 * Whether the supplier's key has changed since the attempt was first sent. Older releases stored no account, and
 * resent under whichever key was set. Their attempts are taken to be this key's, so that an upgrade finishes them.
 */
export function isOtherAccount(
  shop: Shop,
  { supplier, account }: Pick<Attempt, "supplier" | "account">,
): boolean {
  return account !== null && account !== supplierOf(shop, supplier)?.account;
}
