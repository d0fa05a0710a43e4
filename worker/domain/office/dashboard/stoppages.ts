import { describeOutages, routeStateReads } from "#domain/fulfilment/delivery";
import { connectedSuppliers } from "#domain/fulfilment/suppliers";
import { read, type Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { type Closure, closureAt, openingHours } from "#domain/selling/hours";
import type { Network } from "#values/networks";
import { ok, type Result } from "#values/result";

/** What keeps orders from going out as usual at this moment. */
export interface Stoppages {
  closure: Closure | null;
  pausedNetworks: Network[];
  /** A sentence for each supplier that is down, or not yet steady. */
  outages: string[];
}

export async function getStoppages(shop: Shop, admin: User): Promise<Result<Stoppages>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { db, now } = shop;
  const { hours, ...rows } = await read(db, {
    hours: openingHours.query(db),
    ...routeStateReads(db),
  });
  return ok({
    closure: closureAt(openingHours.from(hours), now()),
    pausedNetworks: rows.routes.flatMap(({ network, isPaused }) => (isPaused ? network : [])),
    outages: connectedSuppliers(shop).flatMap((name) => describeOutages(shop, rows, name) ?? []),
  });
}
