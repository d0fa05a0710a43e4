import { type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import { type Database, type Read, type RowsOf, read, type Shop } from "#domain/kernel";
import { type Network, networks } from "#values/networks";
import { covers, isKeptOut, type Outage } from "../health/outages";
import { networkRoutes, supplierHolds, supplierOutages } from "../tables";

/** A network's route as it stands. One order may still pass a supplier over, for its size or its price. */
export interface RouteState {
  network: Network;
  /** In the owner's order. Empty means delivery by hand. */
  suppliers: SupplierName[];
  /** Those of them that are connected, and neither down nor out of funds. New orders go to the first. */
  working: SupplierName[];
  isPaused: boolean;
  /** No supplier on it is connected. */
  isByHand: boolean;
  /** Its orders queue, because it is paused or none of its suppliers is working. */
  isStopped: boolean;
}

type RouteStateReads = {
  routes: Read<(typeof networkRoutes.$inferSelect)[]>;
  holds: Read<(typeof supplierHolds.$inferSelect)[]>;
  outages: Read<Outage[]>;
};
export type RouteStateRows = RowsOf<RouteStateReads>;

export async function loadRouteStates(shop: Shop): Promise<RouteState[]> {
  return routeStatesFrom(shop, await read(shop.db, routeStateReads(shop.db)));
}

/** To share a round trip, spread these into a `read`, and give its rows to `routeStatesFrom`. */
export function routeStateReads(db: Database): RouteStateReads {
  return {
    routes: db.select().from(networkRoutes),
    holds: db.select().from(supplierHolds),
    outages: db.select().from(supplierOutages),
  };
}

export function routeStatesFrom(shop: Shop, rows: RouteStateRows): RouteState[] {
  return networks.map((network) => {
    const {
      supplier,
      backups = [],
      isPaused = false,
    } = rows.routes.find((one) => one.network === network) ?? {};
    const suppliers = supplier ? [supplier, ...backups] : [];
    const connected = suppliers.filter((name) => supplierOf(shop, name));
    const working = connected.filter(
      (name) =>
        !isOutOfFunds(rows, name) &&
        !rows.outages.some((one) => covers(one, name, network) && isKeptOut(one)),
    );
    const isByHand = connected.length === 0;
    return {
      network,
      suppliers,
      working,
      isPaused,
      isByHand,
      isStopped: !isByHand && (isPaused || working.length === 0),
    };
  });
}

export function isOutOfFunds({ holds }: Pick<RouteStateRows, "holds">, supplier: SupplierName): boolean {
  return holds.some((hold) => hold.supplier === supplier && hold.neededPesewas !== null);
}
