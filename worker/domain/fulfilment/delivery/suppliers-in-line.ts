import { sql } from "drizzle-orm";
import { maySell, type SupplierName } from "#domain/fulfilment/suppliers";
import type { Read, Shop } from "#domain/kernel";
import type { Network } from "#values/networks";
import { suppliersFor } from "./routing";
import { networkRoutes } from "./tables";

/** For each of these sizes, the suppliers at which an order placed now would be tried, in that order. */
export function suppliersInLine(
  shop: Shop,
  network: Network,
  sizesMb: readonly (number | null)[],
): Read<{ sizeMb: number | null; supplier: SupplierName }[]> {
  const [supplier, sizeMb] = [sql<SupplierName>`stop.value`, sql<number | null>`size.value`];
  return shop.db
    .select({ sizeMb, supplier })
    .from(
      sql`${networkRoutes} route, json_each(${JSON.stringify(sizesMb)}) size,
        json_each('[' || json_quote(route.supplier) || iif(route.backups = '[]', ']', ',' || substr(route.backups, 2))) stop`,
    )
    .where(
      sql`route.network = ${network} and ${supplier} in (select value from json_each(${JSON.stringify(suppliersFor(shop, network))}))
        and ${maySell(supplier, { network: sql`route.network`, sizeMb })}`,
    )
    .orderBy(sql`stop.key`);
}
