// Orders that no supplier on their route can take.

import { and, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { connectedSuppliers, type SupplierName, supplierLabel } from "#domain/fulfilment/suppliers";
import { among, commit, read, type Shop, withRetries } from "#domain/kernel";
import { closeIncidentWrites, hasIncident, incidentWrites } from "#domain/kernel/incidents";
import {
  describeOrder,
  notifyBuyers,
  orders,
  ordersWhere,
  type Step,
  stepWrites,
} from "#domain/selling/orders";
import { orderRoutes } from "../tables";
import {
  hasSupplierOnRoute,
  isUnheld,
  type Obstacle,
  obstacleAt,
  orderRouteWrites,
  routeOfOrder,
  supplierOnRoute,
} from "./waiting";

/** A supplier on an order's route. */
export interface Stop {
  name: SupplierName;
  obstacle: Obstacle | null;
}

/** Each opens an incident, which takes a statement. */
const ordersAtOnce = 100;
/** Enough for the longest list. The next sweep takes any more. */
const maxRounds = 10;

const obstacleWords: Record<Obstacle, string> = {
  not_connected: "is not connected",
  refused: "refused it",
  not_sold: "does not sell this size",
  at_a_loss: "charges more than the buyer paid",
};

/** A column for a query on `orders`. */
export function stopsOfOrder(shop: Shop): SQL<Stop[]> {
  const obstacle = obstacleAt(shop, sql`stop.name`, sql`stop.place`);
  return sql`(select json_group_array(json_object('name', stop.name, 'obstacle', ${obstacle}))
    from ${routeOfOrder} stop)`.mapWith((json: string): Stop[] => JSON.parse(json));
}

/** A sentence for each supplier that is ruled out. */
export function describeObstacles(shop: Shop, stops: readonly Stop[]): string[] {
  return stops.flatMap(({ name, obstacle }) =>
    obstacle ? `${supplierLabel(shop, name)} ${obstacleWords[obstacle]}.` : [],
  );
}

/**
 * Gives an admin each waiting order that no supplier on its route can take, and says why. It then stays with the
 * admin, who may be delivering it by hand, even if a supplier's package list changes.
 */
export async function handOverUnroutable(shop: Shop, where?: SQL): Promise<void> {
  if (connectedSuppliers(shop).length === 0) return;
  for (let round = 0; round < maxRounds; round++) {
    if ((await withRetries(shop, () => handOverSome(shop, where))) < ordersAtOnce) return;
  }
}

/** After an admin changes a route or its rules: puts back those of such orders that a supplier can now take. */
export async function takeBackRoutable(shop: Shop, adminId: string): Promise<void> {
  const { db } = shop;
  const found = await db
    .select({ reference: orders.reference })
    .from(orders)
    .where(and(isUnheld, hasIncident("no_supplier", orders.reference), isNotNull(supplierOnRoute(shop))));
  const references = found.map(({ reference }) => reference);
  if (references.length === 0) return;
  await commit(db, [
    db
      .delete(orderRoutes)
      .where(and(among(orderRoutes.orderReference, references), isNull(orderRoutes.supplier))),
    ...closeIncidentWrites(shop, ["no_supplier"], references, adminId),
  ]);
}

async function handOverSome(shop: Shop, where: SQL | undefined): Promise<number> {
  const { db } = shop;
  const followsRoute = sql`not exists (select 1 from ${orderRoutes} own where own.order_reference = ${orders}.reference)`;
  // A network with no connected supplier is delivered by hand anyway.
  const stranded = await db
    .select({ id: orders.id })
    .from(orders)
    .where(and(isUnheld, where, followsRoute, isNull(supplierOnRoute(shop)), hasSupplierOnRoute(shop)))
    .limit(ordersAtOnce);
  if (stranded.length === 0) return 0;

  const those = among(
    orders.id,
    stranded.map(({ id }) => id),
  );
  const { found, routes } = await read(db, {
    found: ordersWhere(db, and(those, isUnheld, followsRoute, isNull(supplierOnRoute(shop)))),
    routes: db
      .select({ id: orders.id, stops: stopsOfOrder(shop) })
      .from(orders)
      .where(those),
  });
  const steps = found.map(
    (order): Step => ({
      order,
      kind: "handed_over",
      change: {},
      note: "No supplier on its route can take it.",
    }),
  );
  const opened = found.map((order) => {
    const reasons = describeObstacles(shop, routes.find(({ id }) => id === order.id)?.stops ?? []);
    return {
      kind: "no_supplier" as const,
      subject: order.reference,
      detail: `${describeOrder(order)}. ${reasons.join(" ")}`,
    };
  });
  const writes = [
    ...stepWrites(shop, null, steps),
    ...orderRouteWrites(found, null),
    ...incidentWrites(shop, opened),
  ];
  const { changed } = await commit(db, writes, { changed: ordersWhere(db, those) });
  await notifyBuyers(shop, changed);
  return stranded.length;
}
