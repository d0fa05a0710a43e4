// Keeps an order's supplier, reference and cost in step with the attempt that has it or delivered it.
import {
  isCredibleCharge,
  type ReplyFacts,
  supplierLabel,
  supplierReferenceOf,
} from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import { chargeOf, type Order, type OrderSupplier, type Step } from "#domain/selling/orders";
import { isOpen } from "#values/statuses";
import { type Attempt, type AttemptContext, type AttemptState, holdsOrder, isOutstanding } from "./attempt";

type Facts = Pick<ReplyFacts, "supplierReference" | "chargePesewas">;

/** What the report says that its attempt does not yet hold. An absurd charge is left out. */
export function newFacts({ attempt, order }: AttemptContext, report: ReplyFacts): Facts {
  const { supplierReference: reference, chargePesewas: charge } = report;
  const isNewCharge =
    charge !== undefined && charge !== attempt.chargePesewas && isCredibleCharge(charge, order);
  return {
    supplierReference: reference && reference !== attempt.supplierReference ? reference : undefined,
    chargePesewas: isNewCharge ? charge : undefined,
  };
}

export function orderSupplierOf(shop: Shop, attempt: Attempt): OrderSupplier {
  const { supplier: name, chargePesewas } = attempt;
  return { name, reference: supplierReferenceOf(shop, attempt), chargePesewas };
}

/**
 * A report's steps, with the order's supplier as the report leaves it. If only that changes, it adds a step,
 * whose event number guards the report totals against a racing change to the order.
 */
export function withOrderSupplier(
  shop: Shop,
  context: AttemptContext,
  reported: Facts & { state: AttemptState },
  steps: readonly Step[],
): readonly Step[] {
  const { attempt, order } = context;
  const updated: Attempt = {
    ...attempt,
    state: reported.state,
    supplierReference: reported.supplierReference ?? attempt.supplierReference,
    chargePesewas: reported.chargePesewas ?? attempt.chargePesewas,
  };
  const shown = attemptToShow(shop, context, updated, steps);
  if (shown === undefined) return steps;
  const supplier = shown && orderSupplierOf(shop, shown);
  if (steps.length > 0) return steps.map((step) => ({ ...step, supplier }));
  const note = describeChange(shop, order, supplier);
  return note ? [{ order, kind: "handed_over", change: {}, supplier, note }] : [];
}

/** Null if the order is left with no supplier, and undefined if the report has no bearing on that. */
function attemptToShow(
  shop: Shop,
  context: AttemptContext,
  updated: Attempt,
  steps: readonly Step[],
): Attempt | null | undefined {
  const { attempt, order, otherOutstanding } = context;
  const after = { ...order, ...steps.findLast(({ change }) => "holderId" in change)?.change };
  const wasShown =
    holdsOrder(context) ||
    (order.supplier === attempt.supplier && order.supplierReference === supplierReferenceOf(shop, attempt));
  if (updated.state === "delivered") {
    // Of two attempts that both delivered, the order keeps the one that completed it.
    const isFirst = isOpen(order.status) || order.supplier === null;
    return wasShown || (isFirst && attempt.state !== "delivered") ? updated : undefined;
  }
  if (isOutstanding(updated)) return wasShown || holdsOrder({ attempt, order: after }) ? updated : undefined;
  if (!wasShown) return undefined;
  return otherOutstanding && holdsOrder({ attempt: otherOutstanding, order: after })
    ? otherOutstanding
    : null;
}

/** Undefined if nothing changes. Staff read the note, so it names no amount. */
function describeChange(shop: Shop, order: Order, next: OrderSupplier | null): string | undefined {
  if (!next) return order.supplier ? `Not delivered by ${supplierLabel(shop, order.supplier)}.` : undefined;
  const label = supplierLabel(shop, next.name);
  if (next.name !== order.supplier || next.reference !== order.supplierReference) {
    return `${label} has it as ${next.reference}.`;
  }
  return next.chargePesewas === chargeOf(order) ? undefined : `${label} stated its charge.`;
}
