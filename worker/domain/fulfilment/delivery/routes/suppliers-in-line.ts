import { sql } from "drizzle-orm";
import { connectedSuppliers, listedPrice, type SupplierName } from "#domain/fulfilment/suppliers";
import type { Read, Shop } from "#domain/kernel";
import type { Network } from "#values/networks";
import { bundle, isOut, obstacleAt, routeOfOrder } from "./waiting";

export interface SupplierInLine {
  sizeMb: number | null;
  supplier: SupplierName;
  /** It is down or out of funds, so it comes after those that are working. */
  isOut: boolean;
  /** An order that was sold for less passes it over, since it would be bought at a loss. */
  minPricePesewas: number;
}

/** For each of these sizes, the suppliers at which an order placed now would be tried, in that order. */
export function suppliersInLine(
  shop: Shop,
  network: Network,
  sizesMb: readonly (number | null)[],
): Read<SupplierInLine[]> {
  const supplier = sql`seller.value`;
  const place = sql`(select place from ${routeOfOrder} where name = ${supplier})`;
  // The routing rules are written for a row of `orders`, so each size poses as an order that was sold for nothing.
  const stops = sql`(
    select orders.size_mb, ${supplier} as supplier, ${place} as place, ${isOut(supplier)} as is_out,
      ${obstacleAt(shop, supplier, place)} as obstacle, ${listedPrice(supplier, bundle)} as price
    from (select '' as reference, ${network} as network, value as size_mb, 0 as price_pesewas
      from json_each(${JSON.stringify(sizesMb)})) orders, json_each(${JSON.stringify(connectedSuppliers(shop))}) seller)`;
  return shop.db
    .select({
      sizeMb: sql<number | null>`size_mb`,
      supplier: sql<SupplierName>`supplier`,
      isOut: sql`is_out`.mapWith(Boolean),
      minPricePesewas: sql<number>`iif(obstacle is null, 0, price)`,
    })
    .from(stops)
    .where(sql`place is not null and coalesce(obstacle, 'at_a_loss') = 'at_a_loss'`)
    .orderBy(sql`is_out, place`);
}
