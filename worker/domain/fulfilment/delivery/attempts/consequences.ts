import { supplierLabel, supplierReferenceOf } from "#domain/fulfilment/suppliers";
import type { Shop, Write } from "#domain/kernel";
import { closeIncidentWrites, incidentWrites } from "#domain/kernel/incidents";
import { describeOrder, type Step } from "#domain/selling/orders";
import type { StoredIncidentKind } from "#values/incidents";
import { isOpen } from "#values/statuses";
import {
  type AttemptContext,
  type AttemptState,
  holdsOrder,
  isOutstanding,
  isWrittenOff,
  type SupplierReport,
} from "./attempt";

export interface Consequences {
  steps: Step[];
  /** Committed after the steps, which close the order's earlier incidents. */
  writes: Write[];
  /** The order is left open with no holder, and needs somewhere to go. */
  isReleased?: boolean;
}

const none: Consequences = { steps: [], writes: [] };

/** What must happen to the order, and which incidents open or close, when its attempt moves to this state. */
export function consequences(
  shop: Shop,
  context: AttemptContext,
  state: AttemptState,
  report: SupplierReport,
): Consequences {
  const { attempt, order, otherOutstanding } = context;
  if (state === attempt.state) return none;
  const incident = (kind: StoredIncidentKind): Write[] =>
    attemptIncidentWrites(shop, context, kind, report.reply);
  // Only finding the bundle ends a restore's hold, since a failed attempt may have been retried.
  const isFound = order.holderKind === "restore" && (state === "accepted" || state === "delivered");
  const isOwn = holdsOrder(context) || isFound;

  if (state === "accepted") {
    if (isOpen(order.status) && (isOwn || order.holderKind === null)) {
      return {
        steps: takeOverSteps(shop, context),
        writes: closeIncidentWrites(shop, ["unknown_outcome"], [order.reference]),
      };
    }
    if (!isWrittenOff(attempt)) return none;
    // The new event makes anyone who is releasing the order right now read again, and see this attempt.
    const note = `${supplierLabel(shop, attempt.supplier)} has ${supplierReferenceOf(shop, attempt)} after all.`;
    return {
      steps: isOpen(order.status) ? [{ order, kind: "handed_over", change: {}, note }] : [],
      writes: incident("accepted_unexpectedly"),
    };
  }
  // An unexpected attempt can no longer cause a second delivery once it has ended or holds the order itself.
  const closeUnexpected = closeIncidentWrites(shop, ["accepted_unexpectedly"], [order.reference]);
  if (state === "delivered") {
    // The order is completed whoever holds it now, which is what stops a second bundle.
    const completion: Step = { order, kind: "completed", change: { status: "completed" } };
    const isExpected = isOwn && isOutstanding(attempt) && !order.isRefunded;
    return {
      steps: isOpen(order.status) ? [...takeOverSteps(shop, context), completion] : [],
      writes: isExpected ? [] : [...closeUnexpected, ...incident("delivered_unexpectedly")],
    };
  }
  if (order.status === "completed" && (isOwn || state === "reversed")) {
    return order.isRefunded ? none : { steps: [], writes: incident("failed_after_delivery") };
  }
  if (!isOwn) return { steps: [], writes: closeUnexpected };
  if (!isOpen(order.status)) return none;
  const note = `Not bought from ${supplierLabel(shop, attempt.supplier)}.`;
  if (otherOutstanding) {
    // With no holder, the order could be sent again or refunded while the other attempt may deliver.
    const change = { holderId: otherOutstanding.reference };
    const still = `${note} Still with ${supplierLabel(shop, otherOutstanding.supplier)}.`;
    return { steps: [{ order, kind: "handed_over", change, note: still }], writes: closeUnexpected };
  }
  return {
    steps: [{ order, kind: "handed_over", change: { holderKind: null, holderId: null }, note }],
    writes: [],
    isReleased: true,
  };
}

export function attemptIncidentWrites(
  shop: Shop,
  { attempt, order }: AttemptContext,
  kind: StoredIncidentKind,
  reply: string,
): Write[] {
  const detail = `${describeOrder(order)}. ${supplierLabel(shop, attempt.supplier)}: ${reply}`;
  return incidentWrites(shop, [{ kind, subject: order.reference, detail }]);
}

/** Marks the order processing, and makes this attempt its holder unless a person or a batch holds it. */
function takeOverSteps(shop: Shop, context: AttemptContext): Step[] {
  const { attempt, order } = context;
  const mayTake = !holdsOrder(context) && order.holderKind !== "person" && order.holderKind !== "batch";
  const holder = mayTake ? ({ holderKind: "supplier", holderId: attempt.reference } as const) : {};
  if (order.status === "pending") {
    return [{ order, kind: "processing", change: { ...holder, status: "processing" } }];
  }
  const note = `With ${supplierLabel(shop, attempt.supplier)} after all.`;
  return mayTake ? [{ order, kind: "handed_over", change: holder, note }] : [];
}
