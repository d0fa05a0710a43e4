import { sql } from "drizzle-orm";
import { defineEvent, eventWrites, insertRows, jsonChunks, type Shop, type Write } from "#domain/kernel";
import { closeIncidentWrites } from "#domain/kernel/incidents";
import { watcherWrites } from "#domain/kernel/outbox";
import { assert } from "#values/assert";
import { canMove } from "#values/statuses";
import type { Order } from "./order";
import { leavesSupplier, type OrderSupplier, supplierColumns } from "./supplier-columns";
import { orderEvents, orders } from "./tables";
import { totalWrites } from "./totals";

/** One change to an order, recorded as an event. Several in one transaction apply in the order given. */
export interface Step {
  /** The order as it was read. If it has changed since, the transaction fails. */
  order: Order;
  kind: Exclude<typeof orderEvents.$inferSelect.kind, "placed">;
  change: Partial<
    Pick<
      Order,
      | "status"
      | "holderKind"
      | "holderId"
      | "reason"
      | "isRefunded"
      | "isRedelivering"
      | "reversedPesewas"
      | "commissionPesewas"
    >
  >;
  /** Who has it after this step. If left out, a change of holder clears the supplier and undoes its charge. */
  supplier?: OrderSupplier | null;
  note?: string;
  /** An admin overruled a holder that may still deliver it. */
  isForced?: boolean;
}

export interface OrdersChange {
  actorId: string | null;
  steps: readonly Step[];
}
export const ordersChanged = defineEvent<OrdersChange>();

/** Each order that the steps change, as it was before the first and as it is after the last. */
export function beforeAndAfter(steps: readonly Step[]): { before: Order; after: Order }[] {
  const changed = new Map<string, { before: Order; after: Order }>();
  for (const { order, change } of steps) {
    const { before, after } = changed.get(order.reference) ?? { before: order, after: order };
    changed.set(order.reference, { before, after: { ...after, ...change } });
  }
  return [...changed.values()];
}

/** The only statements that change an order: its history, its row, the totals and all that follows from them. */
export function stepWrites(shop: Shop, actorId: string | null, steps: readonly Step[]): Write[] {
  const now = shop.now();
  const before = new Map<string, Order>();
  const after = new Map<string, Order>();
  const events = steps.map(({ order, kind, change, supplier, note }) => {
    const { reference } = order;
    const current = after.get(reference) ?? order;
    const next = { ...current, ...change, lastEventNumber: current.lastEventNumber + 1 };
    if (next.status !== current.status) {
      assert(
        canMove(current.status, next.status),
        `an order may go from ${current.status} to ${next.status}`,
      );
      next.actedAt = now;
    }
    if (supplier !== undefined || leavesSupplier(current, next)) {
      Object.assign(next, supplierColumns(current, supplier ?? null));
    }
    if (!before.has(reference)) before.set(reference, order);
    after.set(reference, next);
    return {
      orderReference: reference,
      userId: order.userId,
      number: next.lastEventNumber,
      kind,
      status: next.status,
      note,
      actorId,
      createdAt: now,
    };
  });
  return [
    ...insertRows(orderEvents, events),
    ...updateOrders([...after.values()]),
    ...totalWrites([...before.values()], [...after.values()]),
    ...closeOrderIncidents(shop, actorId, steps),
    ...eventWrites(shop, ordersChanged, { actorId, steps }),
    ...watcherWrites(shop, lotsOf(steps.filter(isSeenByBuyer))),
  ];
}

export function lotsOf(steps: readonly Step[]): string[] {
  return [...new Set(steps.map(({ order }) => order.lot))];
}

function isSeenByBuyer({ order, change, supplier }: Step): boolean {
  // To its buyer, a completed order changes only when it is refunded, or its redelivery starts or ends.
  if (change.status || (order.status === "completed" && supplier === undefined)) return true;
  // A pending order reads as "being sent" for as long as it has a holder.
  return order.status === "pending" && change.holderKind !== undefined;
}

/** An order that has moved on or changed hands no longer needs what an admin was asked to do for it. */
function closeOrderIncidents(shop: Shop, actorId: string | null, steps: readonly Step[]): Write[] {
  const referencesOf = (some: readonly Step[]): string[] => some.map(({ order }) => order.reference);
  const movedOn = steps.filter(
    ({ order, change }) =>
      change.status || (change.holderId !== undefined && change.holderId !== order.holderId),
  );
  const refunded = steps.filter(({ kind }) => kind === "refunded");
  return [
    ...closeIncidentWrites(
      shop,
      ["unknown_outcome", "supplier_refused", "no_supplier", "long_wait", "restored_order"],
      referencesOf(movedOn),
      actorId,
    ),
    ...closeIncidentWrites(shop, ["failed_after_delivery"], referencesOf(refunded), actorId),
  ];
}

function updateOrders(changed: Order[]): Write[] {
  const rows = changed.map((order) => [
    order.id,
    order.status,
    order.holderKind,
    order.holderId,
    order.reason,
    order.isRefunded,
    order.lastEventNumber,
    order.actedAt,
    order.isRedelivering,
    order.reversedPesewas,
    order.supplier,
    order.supplierReference,
    order.costPesewas,
    order.expectedCostPesewas,
    order.commissionPesewas,
  ]);
  return jsonChunks(rows).map(
    (json) => sql`
      update ${orders} set status = value ->> 1, holder_kind = value ->> 2, holder_id = value ->> 3,
        reason = value ->> 4, is_refunded = value ->> 5, last_event_number = value ->> 6, acted_at = value ->> 7,
        is_redelivering = value ->> 8, reversed_pesewas = value ->> 9, supplier = value ->> 10,
        supplier_reference = value ->> 11, cost_pesewas = value ->> 12, expected_cost_pesewas = value ->> 13,
        commission_pesewas = value ->> 14
      from json_each(${json}) where ${orders.id} = value ->> 0`,
  );
}
