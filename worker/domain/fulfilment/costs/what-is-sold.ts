import { routeStateReads, routeStatesFrom } from "#domain/fulfilment/delivery";
import {
  type ListedPackage,
  listedPackagesQuery,
  type SupplierName,
  supplierLabel,
  supplierOf,
} from "#domain/fulfilment/suppliers";
import { type Database, type RowsOf, read, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { catalogQuery, toCatalog } from "#domain/selling/catalog";
import { type Network, networks } from "#values/networks";
import { ok, type Result } from "#values/result";

type RangeReads = ReturnType<typeof routeStateReads> & {
  catalog: ReturnType<typeof catalogQuery>;
  listed: ReturnType<typeof listedPackagesQuery>;
};
export type RangeRows = RowsOf<RangeReads>;

/** What the shop sells, where it sends it, and what each supplier lists. */
export function rangeReads(db: Database): RangeReads {
  return { ...routeStateReads(db), catalog: catalogQuery(db), listed: listedPackagesQuery(db) };
}

/** All that the suppliers on a network's route sell. */
export interface RouteRange {
  network: Network;
  supplierLabels: string[];
  sizesMb: number[];
  /** The offers on sale that none of them sells, whose orders go by hand. */
  unsold: string[];
}

/** Leaves out a network that goes by hand anyway, and one with a supplier whose list is not known. */
export async function getRouteRanges(shop: Shop, admin: User): Promise<Result<RouteRange[]>> {
  if (!isAdmin(admin)) return adminsOnly;
  const rows = await read(shop.db, rangeReads(shop.db));
  const catalog = toCatalog(rows.catalog);
  const ranges = networks.flatMap((network): RouteRange[] => {
    const route = connectedRoute(shop, rows, network);
    const lists = route.map((name) => listOf(rows, name, network));
    if (route.length === 0 || lists.some((list) => list.length === 0)) return [];
    const sizesMb = [...new Set(lists.flat().map(({ sizeMb }) => sizeMb))];
    const unsold = (catalog.find((product) => product.network === network)?.packages ?? [])
      .filter(({ isOnSale, sizeMb }) => isOnSale && !sizesMb.some((size) => size === sizeMb))
      .map(({ offer }) => offer);
    return [{ network, supplierLabels: route.map((name) => supplierLabel(shop, name)), sizesMb, unsold }];
  });
  return ok(ranges);
}

/** Where a bundle goes while all is well: the first supplier on its route that may sell it. */
export function usualSupplier(
  shop: Shop,
  rows: RangeRows,
  network: Network,
  sizeMb: number | null,
): SupplierName | undefined {
  return connectedRoute(shop, rows, network).find((name) => {
    const list = listOf(rows, name, network);
    return list.length === 0 || list.some((item) => item.sizeMb === sizeMb);
  });
}

/** Empty when the supplier's list for that network is not known. */
export function listOf({ listed }: RangeRows, name: SupplierName, network: Network): ListedPackage[] {
  return listed.filter((item) => item.supplier === name && item.network === network);
}

function connectedRoute(shop: Shop, rows: RangeRows, network: Network): SupplierName[] {
  const route = routeStatesFrom(shop, rows).find((state) => state.network === network);
  return (route?.suppliers ?? []).filter((name) => supplierOf(shop, name));
}
