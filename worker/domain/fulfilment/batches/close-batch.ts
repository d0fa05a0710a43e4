import { eq } from "drizzle-orm";
import { attemptsWhere, isOutstanding, orderSupplierOf, pickUpWaiting } from "#domain/fulfilment/delivery";
import { among, auditWrite, type Shop } from "#domain/kernel";
import { changeOnce } from "#domain/kernel/idempotency";
import { closeIncidentWrites } from "#domain/kernel/incidents";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { orders, type Step, stepWrites } from "#domain/selling/orders";
import { ok, type Result } from "#values/result";
import { isOpen } from "#values/statuses";
import { plural } from "#values/text";
import { canMarkFailed, readBatch, refuseClosed, refuseRelease } from "./batch";
import { notifyFirstBuyers, notifyOtherBuyersWrites } from "./notify-buyers";
import { batches } from "./tables";

/** Closes the batch, completes every order in it that has not failed, and ends its hold on them. */
export async function completeBatch(
  shop: Shop,
  admin: User,
  name: string,
  idempotencyKey?: string,
): Promise<Result<{ delivered: number }>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { db } = shop;
  const request = { actorId: admin.id, idempotencyKey, content: ["complete_batch", name] };
  const completed = await changeOnce(shop, request, async () => {
    const found = await readBatch(db, name);
    if (!found.ok) return found;
    const { batch, items } = found.value;
    const { reference } = batch;
    const refusal = refuseClosed(batch);
    if (refusal) return refusal;
    const free = { holderKind: null, holderId: null, isRedelivering: false };
    const steps = items
      .filter(canMarkFailed)
      .map(
        ({ order }): Step =>
          order.status === "completed"
            ? { order, kind: "handed_over", change: free, note: `Delivered in batch ${reference}.` }
            : { order, kind: "completed", change: { ...free, status: "completed" } },
      );
    const all = items.map(({ order }) => order);
    return ok({
      writes: [
        db.update(batches).set({ closedAt: shop.now() }).where(eq(batches.id, batch.id)),
        ...stepWrites(shop, admin.id, steps),
        ...notifyOtherBuyersWrites(shop, reference, all),
        auditWrite(shop, admin.id, `completed batch ${reference} with ${plural(steps.length, "order")}`),
      ],
      receipt: { delivered: steps.length },
    });
  });
  if (completed.ok) await notifyFirstBuyers(shop, name);
  return completed;
}

/**
 * Undoes a batch that was taken by mistake, on the admin's word that its list was sent to nobody. Its orders
 * stay processing, since a status never moves backwards, and wait for a supplier or a new batch.
 */
export async function releaseBatch(
  shop: Shop,
  admin: User,
  name: string,
  idempotencyKey?: string,
): Promise<Result<{ released: number }>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { db } = shop;
  const request = { actorId: admin.id, idempotencyKey, content: ["release_batch", name] };
  const outcome = await changeOnce(shop, request, async () => {
    const found = await readBatch(db, name);
    if (!found.ok) return found;
    const refusal = refuseRelease(found.value);
    if (refusal) return refusal;
    const { batch, items } = found.value;
    const held = items.filter(canMarkFailed).map(({ order }) => order);
    const ids = held.map(({ id }) => id);
    const tried = await attemptsWhere(db, among(orders.id, ids));
    const live = new Map(tried.filter(isOutstanding).map((attempt) => [attempt.orderReference, attempt]));
    const note = `Released from batch ${batch.reference}.`;
    const steps = held.map((order): Step => {
      // An order that a supplier turned out to have goes back to that supplier. With no holder, it could be
      // sent again or refunded.
      const attempt = isOpen(order.status) && live.get(order.reference);
      if (!attempt) return { order, kind: "handed_over", change: { holderKind: null, holderId: null }, note };
      const change = { holderKind: "supplier", holderId: attempt.reference } as const;
      return { order, kind: "handed_over", change, supplier: orderSupplierOf(shop, attempt), note };
    });
    const withSupplier = steps.flatMap(({ order, change }) => (change.holderId ? order.reference : []));
    const released = held.filter(({ status }) => isOpen(status)).length;
    const action = `released batch ${batch.reference} with ${plural(released, "order")}, as never sent`;
    return ok({
      writes: [
        db.update(batches).set({ closedAt: shop.now(), isReleased: true }).where(eq(batches.id, batch.id)),
        ...stepWrites(shop, admin.id, steps),
        ...closeIncidentWrites(shop, ["accepted_unexpectedly"], withSupplier, admin.id),
        auditWrite(shop, admin.id, action),
      ],
      receipt: { released },
    });
  });
  // Buyers see no change, but their update is also what refreshes other admins' open pages.
  if (outcome.ok) await Promise.all([notifyFirstBuyers(shop, name), pickUpWaiting(shop)]);
  return outcome;
}
