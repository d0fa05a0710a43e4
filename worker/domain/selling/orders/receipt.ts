import { and, eq, ne, type SQL } from "drizzle-orm";
import { type Database, type Read, read, type Shop } from "#domain/kernel";
import { type User, visibleTo } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { type BuyerOrder, forBuyer, noSuchOrder, orderNamed, ordersWhere } from "./order";
import { afaRegistrations, orderEvents, orders } from "./tables";

export type TimelineEntry = Pick<
  typeof orderEvents.$inferSelect,
  "number" | "kind" | "status" | "note" | "createdAt"
>;

/** The details of an AFA order's person that are not secret. */
export type Registration = Pick<typeof afaRegistrations.$inferSelect, "name" | "location" | "maskedCard">;

export interface Receipt {
  order: BuyerOrder;
  /** Oldest first. Handovers are left out, since who delivers an order is internal to the shop. */
  timeline: TimelineEntry[];
  registration: Registration | null;
}

/** Someone else's order is "not found", so that guessing a reference does not reveal that it exists. */
export async function getReceipt(shop: Shop, viewer: User, name: string): Promise<Result<Receipt>> {
  const { db } = shop;
  const where = and(orderNamed(name), visibleTo(viewer, orders.userId));
  const { number, kind, status, note, createdAt } = orderEvents;
  const { found, timeline, registrations } = await read(db, {
    found: ordersWhere(db, where),
    registrations: registrationsWhere(db, where),
    timeline: db
      .select({ number, kind, status, note, createdAt })
      .from(orders)
      .innerJoin(orderEvents, eq(orderEvents.orderReference, orders.reference))
      .where(and(where, ne(kind, "handed_over")))
      .orderBy(number),
  });
  if (!found[0]) return noSuchOrder;
  const order = forBuyer(found[0]);
  const canCancel = order.canCancel && order.userId === viewer.id;
  return ok({ order: { ...order, canCancel }, timeline, registration: registrations[0] ?? null });
}

export function registrationsWhere(db: Database, whereOrder: SQL | undefined): Read<Registration[]> {
  const { name, location, maskedCard, orderReference } = afaRegistrations;
  return db
    .select({ name, location, maskedCard })
    .from(orders)
    .innerJoin(afaRegistrations, eq(orderReference, orders.reference))
    .where(whereOrder);
}
