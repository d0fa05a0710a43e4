// Where an order that nobody holds goes, and whether it may go now.

import { and, eq, isNotNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { connectedSuppliers, listedPrice, maySell, type SupplierName } from "#domain/fulfilment/suppliers";
import { among, defineSetting, insertRows, type Shop, type Write } from "#domain/kernel";
import { type Order, orders } from "#domain/selling/orders";
import { networkRoutes, orderRefusals, orderRoutes, supplierHolds, supplierOutages } from "../tables";

/**
 * Open orders that nobody holds. The text matches the partial index `orders_unheld`. Without `likely`, SQLite
 * prefers the index of statuses, and reads every open order.
 */
export const isUnheld: SQL = sql`${orders.holderKind} is null and likely(${orders.status} in ('pending', 'processing'))`;

export const routeRules = defineSetting("route_rules", { allowsBackupAtLoss: false });

// Drizzle leaves the table's name off a selected column, and a subquery would then find its own.
const reference = sql`${orders}.reference`;
export const bundle = { network: sql`${orders}.network`, sizeMb: sql`${orders}.size_mb` };

const isUnpaused = sql`${bundle.network} not in (select network from ${networkRoutes} where is_paused)`;
const outOfFunds = sql`select supplier from ${supplierHolds} where needed_pesewas is not null`;

/** A table of the suppliers on an order's route, as `name` and `place`. The first has the place 0. */
export const routeOfOrder: SQL = sql`(
  select supplier as name, 0 as place from ${networkRoutes} where network = ${bundle.network} and supplier is not null
  union all select value, key + 1 from ${networkRoutes}, json_each(backups)
    where network = ${bundle.network} and supplier is not null)`;

/** Matches the orders whose network's route has a connected supplier. */
export function hasSupplierOnRoute(shop: Shop): SQL {
  return sql`exists (select 1 from ${routeOfOrder} where ${isConnected(shop, sql`name`)})`;
}

/** What rules a supplier out for one order, however long the order waits. */
export type Obstacle = "not_connected" | "refused" | "not_sold" | "at_a_loss";

/** The obstacle between an order and the supplier at that place on its route, or null. */
export function obstacleAt(shop: Shop, supplier: SQL, place: SQL): SQL<Obstacle | null> {
  return sql`case when not ${isConnected(shop, supplier)} then 'not_connected'
    when exists (select 1 from ${orderRefusals} refusal where refusal.order_reference = ${reference}
      and refusal.supplier = ${supplier} and refusal.retry_at is null) then 'refused'
    when not ${maySell(supplier, bundle)} then 'not_sold'
    when ${place} > 0 and ${listedPrice(supplier, bundle)} > ${orders}.price_pesewas
      and not ${routeRules.isOn("allowsBackupAtLoss")} then 'at_a_loss' end`.inlineParams() as SQL<Obstacle | null>;
}

/**
 * The first supplier on an order's route that has no obstacle and is working. If all those are down or out of
 * funds, the order queues for the first of them. Nearly every order takes the first branch, which reads least.
 */
export function supplierOnRoute(shop: Shop): SQL<SupplierName | null> {
  const [first, name] = [sql`usual.supplier`, sql`stop.name`];
  return sql`(select iif(${obstacleAt(shop, first, sql`0`)} is null and not ${isOut(first)}, ${first},
      (select name from (select name, place, ${isOut(name)} as is_out from ${routeOfOrder} stop
        where ${obstacleAt(shop, name, sql`stop.place`)} is null) order by is_out, place limit 1))
    from ${networkRoutes} usual where usual.network = ${bundle.network} and ${first} is not null)`;
}

/** The connected supplier that an order is to go to, or null when it is for an admin. */
export function supplierOfOrder(shop: Shop): SQL<SupplierName | null> {
  const own = sql`from ${orderRoutes} own where own.order_reference = ${reference}`;
  return sql`iif(exists (select 1 ${own}),
    (select own.supplier ${own} and ${isConnected(shop, sql`own.supplier`)}), ${supplierOnRoute(shop)})`;
}

/** Matches the orders that no supplier is going to be sent. */
export function isByHand(shop: Shop): SQL {
  return sql`(${supplierOfOrder(shop)} is null)`;
}

/** Matches the orders that may be sent now, to that supplier or to any. */
export function isSendable(shop: Shop, only?: SupplierName): SQL | undefined {
  const supplier = supplierOfOrder(shop);
  const isDue = sql`not exists (select 1 from ${orderRefusals} refusal
    where refusal.order_reference = ${reference} and refusal.retry_at > ${shop.now()})`;
  if (only) return and(isUnheld, isClearFor(only), eq(supplier, only), isDue);
  const bound = sql`bound.name`;
  // The limit stops SQLite from copying the subquery to each place that names its column.
  const isClear = sql`(select ${and(isNotNull(bound), isClearFor(bound))} from (select ${supplier} as name limit 1) bound)`;
  return and(isUnheld, isClear, isDue);
}

/** Matches the orders whose network is not paused, if that supplier is working for it. */
function isClearFor(supplier: SQL | SupplierName): SQL {
  return sql`(${isUnpaused} and not ${isOut(sql`${supplier}`)})`;
}

/** As `isClearFor`, but whether or not the supplier is down. */
export function isUnpausedAndFunded(supplier: SupplierName): SQL {
  return sql`(${isUnpaused} and ${supplier} not in (${outOfFunds}))`;
}

/** Whether a supplier is out of funds, or down for the order's network. SQLite reads each list once a query. */
export function isOut(supplier: SQLWrapper): SQL {
  const down = sql`from ${supplierOutages} where state in ('down', 'trying')`;
  return sql`(${supplier} in (${outOfFunds} union all select supplier ${down} and scope = 'all')
    or ${supplier} || ' ' || ${bundle.network} in (select supplier || ' ' || scope ${down}))`;
}

/** The names are inlined, because D1 binds at most 100 values to a statement. */
function isConnected(shop: Shop, supplier: SQL): SQL {
  const names = connectedSuppliers(shop).map((name) => sql`${name}`);
  return sql`(${supplier} in (${sql.join(names, sql`, `)}))`.inlineParams();
}

/** Overrides these orders' route: to that supplier, or with null to an admin. */
export function orderRouteWrites(routed: readonly Order[], supplier: SupplierName | null): Write[] {
  return insertRows(
    orderRoutes,
    routed.map(({ reference }) => ({ orderReference: reference, supplier })),
    "on conflict do update set supplier = excluded.supplier",
  );
}

/** Puts orders back at the head of their network's route, and forgets who refused them. */
export function rejoinRouteWrites({ db }: Shop, rejoining: readonly Order[]): Write[] {
  const references = rejoining.map(({ reference }) => reference);
  return [
    db.delete(orderRoutes).where(among(orderRoutes.orderReference, references)),
    db.delete(orderRefusals).where(among(orderRefusals.orderReference, references)),
  ];
}
