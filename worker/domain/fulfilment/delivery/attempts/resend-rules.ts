import { supplierOf, supplierPort } from "#domain/fulfilment/suppliers";
import { isOtherKey, type Shop } from "#domain/kernel";
import type { Order } from "#domain/selling/orders";
import { isOpen } from "#values/statuses";
import { outagesInForce } from "../health/outages";
import {
  type Attempt,
  type AttemptContext,
  type ContextWithOutages,
  holdsOrder,
  type SupplierReport,
} from "./attempt";

/** If the supplier still cannot find a reference after this many sends, an admin must decide. */
export const maxSends = 4;
/** The limit with excused sends included. Each adds a line to the order's timeline. */
export const maxSendsInAll = 30;

/**
 * Whether the shop sends an unknown attempt again, under the same reference, once a look-up does not find it.
 * The first call may still arrive, so that is safe only where the supplier would catch the repeat.
 */
export function mayResend(shop: Shop, attempt: Attempt, order: Pick<Order, "network">): boolean {
  const { state, sends, excusedSends, isResendBarred } = attempt;
  const hasTriesLeft = sends - excusedSends < maxSends && sends < maxSendsInAll;
  return state === "unknown" && hasTriesLeft && !isResendBarred && isRepeatCaught(shop, attempt, order);
}

/** Whether a resend says nothing about its own order, because the supplier was taking none at the time. */
export function isExcused({ attempt, order, outages }: ContextWithOutages, report: SupplierReport): boolean {
  if (report.source !== "resend") return false;
  const isTurnedAway =
    report.isRateLimited || report.outcome === "too_fast" || report.outcome === "out_of_funds";
  return isTurnedAway || outagesInForce(outages, attempt.supplier, order.network).length > 0;
}

/** Whether an order may be asked about by repeating its purchase. The supplier has it, so that buys nothing. */
export function mayAskByRepeating(shop: Shop, context: AttemptContext): boolean {
  const { attempt, order } = context;
  const isAwaited = attempt.state === "accepted" && isOpen(order.status) && holdsOrder(context);
  return isAwaited && isRepeatCaught(shop, attempt, order);
}

function isRepeatCaught(shop: Shop, attempt: Attempt, { network }: Pick<Order, "network">): boolean {
  const supplier = supplierOf(shop, attempt.supplier);
  return (
    Boolean(supplier?.lookUp && supplier.refusesRepeatsOn.includes(network)) &&
    !isUnderOtherKey(shop, attempt)
  );
}

/** Whether the attempt's key is gone. Another key's account may not see its order, nor catch a repeat. */
export function isUnderOtherKey(
  shop: Shop,
  { supplier, keyId }: Pick<Attempt, "supplier" | "keyId">,
): boolean {
  return isOtherKey(supplierPort.keyOf(shop, supplier), keyId);
}
