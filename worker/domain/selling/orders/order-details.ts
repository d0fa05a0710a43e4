import { eq } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User, users } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { noSuchOrder, orderNamed, ordersWhere } from "./order";
import { type Registration, registrationsWhere, type TimelineEntry } from "./receipt";
import { type ShownOrder, showOrder } from "./shown-order";
import { orderEvents, orders } from "./tables";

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
