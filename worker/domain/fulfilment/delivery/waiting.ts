import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { connectedSuppliers, type SupplierName } from "#domain/fulfilment/suppliers";
import { among, insertRows, type Shop, type Write } from "#domain/kernel";
import { type Order, orders } from "#domain/selling/orders";
import { networkRoutes, orderRoutes, supplierHolds } from "./tables";

/** Open orders that nobody holds. The text matches the partial index `orders_unheld`, so SQLite uses it. */
export const isUnheld: SQL = sql`${orders.holderKind} is null and ${orders.status} in ('pending', 'processing')`;

/** The supplier that an order is to go to, or null when it is for an admin. */
export function supplierOfOrder(_shop: Shop): SQL<SupplierName | null> {
  return sql`(
  select iif(own.order_reference is null, usual.supplier, own.supplier) from (select 1)
  left join ${orderRoutes} own on own.order_reference = ${orders}.reference
  left join ${networkRoutes} usual on usual.network = ${orders}.network)`;
}

/** Matches the orders that are routed to no connected supplier. */
export function isByHand(shop: Shop): SQL {
  const connected = JSON.stringify(connectedSuppliers(shop));
  return sql`coalesce(${supplierOfOrder(shop)}, '') not in (select value from json_each(${connected}))`;
}

/** Matches the orders that may be sent now, to that supplier or to any connected one. */
export function isSendable(shop: Shop, only?: SupplierName): SQL | undefined {
  const connected = connectedSuppliers(shop).filter((name) => (only ?? name) === name);
  return and(isUnheld, inArray(supplierOfOrder(shop), connected), isClearFor(shop, supplierOfOrder(shop)));
}

/** Matches the orders whose network is not paused, if that supplier is not on hold. */
export function isClearFor({ db, now }: Shop, supplier: SQL | SupplierName): SQL {
  const paused = db
    .select({ network: networkRoutes.network })
    .from(networkRoutes)
    .where(eq(networkRoutes.isPaused, true));
  const held = sql`select supplier from ${supplierHolds} where needed_pesewas is not null or rest_until > ${now()}`;
  return sql`${orders.network} not in ${paused} and ${supplier} not in (${held})`;
}

/** Overrides these orders' route: to that supplier, or with null to an admin. */
export function orderRouteWrites(routed: readonly Order[], supplier: SupplierName | null): Write[] {
  return insertRows(
    orderRoutes,
    routed.map(({ reference }) => ({ orderReference: reference, supplier })),
    "on conflict do update set supplier = excluded.supplier",
  );
}

/** Puts these orders back on their network's route. */
export function rejoinRouteWrites({ db }: Shop, routed: readonly Order[]): Write[] {
  const references = routed.map(({ reference }) => reference);
  return [db.delete(orderRoutes).where(among(orderRoutes.orderReference, references))];
}
