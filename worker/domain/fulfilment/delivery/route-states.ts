import { sql } from "drizzle-orm";
import { connectedSuppliers } from "#domain/fulfilment/suppliers";
import type { Read, Shop } from "#domain/kernel";
import type { Network } from "#values/networks";
import { networkRoutes, supplierHolds } from "./tables";

export interface RouteState {
  network: Network;
  /** Its route has no connected supplier. */
  isByHand: boolean;
  /** New orders queue: it is paused, or no supplier on its route is working. */
  isStopped: boolean;
}

/** What becomes of a new order on each network. A network that is left out is delivered by hand. */
export function routeStates(shop: Shop): Read<RouteState[]> {
  const connected = JSON.stringify(connectedSuppliers(shop));
  const onRoute = sql`select value from json_each(${connected})
    where (value = network_routes.supplier or value in (select value from json_each(network_routes.backups)))`;
  const isWorking = sql`value not in (select supplier from ${supplierHolds} where needed_pesewas is not null)`;
  return shop.db
    .select({
      network: networkRoutes.network,
      isByHand: sql`not exists (${onRoute})`.mapWith(Boolean),
      isStopped:
        sql`exists (${onRoute}) and (network_routes.is_paused or not exists (${onRoute} and ${isWorking}))`.mapWith(
          Boolean,
        ),
    })
    .from(networkRoutes);
}
