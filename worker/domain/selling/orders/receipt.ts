import { and, eq, ne, type SQL } from "drizzle-orm";
import { type Database, type Read, read, type Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User, users, visibleTo } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { type BuyerOrder, forBuyer, noSuchOrder, orderNamed, ordersWhere } from "./order";
import { type ShownOrder, showOrder } from "./shown-order";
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
  const { found, timeline, registrations } = await read(db, {
    found: ordersWhere(db, where),
    registrations: registrationsWhere(db, where),
    timeline: timelineWhere(db, where),
  });
  if (!found[0]) return noSuchOrder;
  const order = forBuyer(found[0]);
  const canCancel = order.canCancel && order.userId === viewer.id;
  return ok({ order: { ...order, canCancel }, timeline, registration: registrations[0] ?? null });
}

/** What a buyer may know of an order's history, oldest first. */
export function timelineWhere(db: Database, whereOrder: SQL | undefined): Read<TimelineEntry[]> {
  const { number, kind, status, note, createdAt } = orderEvents;
  return db
    .select({ number, kind, status, note, createdAt })
    .from(orders)
    .innerJoin(orderEvents, eq(orderEvents.orderReference, orders.reference))
    .where(and(whereOrder, ne(kind, "handed_over")))
    .orderBy(number);
}

function registrationsWhere(db: Database, whereOrder: SQL | undefined): Read<Registration[]> {
  const { name, location, maskedCard, orderReference } = afaRegistrations;
  return db
    .select({ name, location, maskedCard })
    .from(orders)
    .innerJoin(afaRegistrations, eq(orderReference, orders.reference))
    .where(whereOrder);
}

/** Everything about one order that an admin may read without leaving an audit row. */
export interface OrderDetails {
  order: ShownOrder;
  /** Every event, oldest first. The actor is a username, or null for the shop itself. */
  timeline: (TimelineEntry & { actor: string | null })[];
  registration: Registration | null;
}

export async function getOrderDetails(
  { db }: Shop,
  admin: User,
  name: string,
): Promise<Result<OrderDetails>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const where = orderNamed(name);
  const { number, kind, status, note, createdAt } = orderEvents;
  const { found, timeline, registrations } = await read(db, {
    found: ordersWhere(db, where),
    registrations: registrationsWhere(db, where),
    timeline: db
      .select({ number, kind, status, note, createdAt, actor: users.username })
      .from(orders)
      .innerJoin(orderEvents, eq(orderEvents.orderReference, orders.reference))
      .leftJoin(users, eq(users.id, orderEvents.actorId))
      .where(where)
      .orderBy(number),
  });
  return found[0]
    ? ok({ order: showOrder(admin, found[0]), timeline, registration: registrations[0] ?? null })
    : noSuchOrder;
}
