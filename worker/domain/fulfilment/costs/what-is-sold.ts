import { routeRules, routeStateReads, routeStatesFrom } from "#domain/fulfilment/delivery";
import {
  type ListedPackage,
  listedPackagesQuery,
  type SupplierName,
  supplierLabel,
  supplierOf,
} from "#domain/fulfilment/suppliers";
import { type Database, type RowsOf, read, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { catalogQuery, type Package, toCatalog } from "#domain/selling/catalog";
import type { Network } from "#values/networks";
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
  /** The offers that only backups sell, each for more than some buyers pay. Empty if the owner allows a loss. */
  tooDear: string[];
}

/** Leaves out a network that goes by hand anyway, and one with a supplier whose list is not known. */
export async function getRouteRanges(shop: Shop, admin: User): Promise<Result<RouteRange[]>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { rules, ...rows } = await read(shop.db, {
    ...rangeReads(shop.db),
    rules: routeRules.query(shop.db),
  });
  const { allowsBackupAtLoss } = routeRules.from(rules);
  const catalog = toCatalog(rows.catalog);
  const ranges = routeStatesFrom(shop, rows).flatMap(({ network, suppliers: [first] }): RouteRange[] => {
    const route = connectedRoute(shop, rows, network);
    const lists = route.map((name) => listOf(rows, name, network));
    if (route.length === 0 || lists.some((list) => list.length === 0)) return [];
    const listed = lists.flat();
    const onSale = (catalog.find((product) => product.network === network)?.packages ?? []).filter(
      ({ isOnSale }) => isOnSale,
    );
    const sellersOf = (item: Package): ListedPackage[] =>
      listed.filter(({ sizeMb }) => sizeMb === item.sizeMb);
    const isTooDear = (item: Package): boolean =>
      !allowsBackupAtLoss &&
      sellersOf(item).length > 0 &&
      sellersOf(item).every(
        ({ supplier, pricePesewas }) => supplier !== first && pricePesewas > lowestPrice(item),
      );
    return [
      {
        network,
        supplierLabels: route.map((name) => supplierLabel(shop, name)),
        sizesMb: [...new Set(listed.map(({ sizeMb }) => sizeMb))],
        unsold: onSale.filter((item) => sellersOf(item).length === 0).map(({ offer }) => offer),
        tooDear: onSale.filter(isTooDear).map(({ offer }) => offer),
      },
    ];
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

export function lowestPrice(item: Package): number {
  return Math.min(item.priceCustomerPesewas, item.priceAgentPesewas, item.priceSuperAgentPesewas);
}

function connectedRoute(shop: Shop, rows: RangeRows, network: Network): SupplierName[] {
  const route = routeStatesFrom(shop, rows).find((state) => state.network === network);
  return (route?.suppliers ?? []).filter((name) => supplierOf(shop, name));
}
