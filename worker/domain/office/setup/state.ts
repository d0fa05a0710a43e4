import { and, eq, sql } from "drizzle-orm";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { type Database, defineSetting, read, type Setting, type Shop } from "#domain/kernel";
import { hasTwoStep, type User, users } from "#domain/people/accounts";
import { type ShopInfo, shopInfo } from "#domain/people/shop-settings";
import { priceFor } from "#domain/selling/catalog";
import { networkRoutes } from "#tables/fulfilment/delivery";
import { supplierPackages } from "#tables/fulfilment/suppliers";
import { momoLinks } from "#tables/money/top-ups/momo";
import { userImports } from "#tables/office/user-import";
import { packages, products } from "#tables/selling/catalog";
import { orderTotals } from "#tables/selling/orders";
import { afa, type Network, networks } from "#values/networks";

export const setupList: Setting<{ isHidden: boolean }> = defineSetting("setup_list", { isHidden: false });

/** More than an owner buys to try each network and supplier. A shop that has delivered these is trading. */
const establishedOrders = 25;

export function isSettingUp({ isHidden }: { isHidden: boolean }, deliveredOrders: number): boolean {
  return !isHidden && deliveredOrders < establishedOrders;
}

/** The first supplier on a network's route. With none, the network is delivered by hand. */
export type FirstChoice = { network: Network; supplier: SupplierName | null };

/** What the shop has, by which each step ticks itself. */
export interface SetupState {
  isShown: boolean;
  info: ShopInfo;
  onSale: Network[];
  /** Those that an admin has chosen. */
  routes: FirstChoice[];
  /** The bundle to try first, at the admin's price. */
  trial: { network: Network; offer: string; pricePesewas: number; isByHand: boolean } | undefined;
  openOrders: number;
  deliveredOrders: number;
  hasMomoBalance: boolean;
  hasImported: boolean;
  hasTwoStep: boolean;
}

const isOnSale = and(eq(packages.isOnSale, true), eq(products.status, "available"));

export async function loadSetupState({ db }: Shop, admin: User): Promise<SetupState> {
  const rows = await read(db, {
    list: setupList.query(db),
    info: shopInfo.query(db),
    routes: db
      .select({ network: networkRoutes.network, supplier: networkRoutes.supplier })
      .from(networkRoutes),
    onSale: db
      .selectDistinct({ network: products.network })
      .from(packages)
      .innerJoin(products, eq(products.id, packages.productId))
      .where(isOnSale),
    trial: trialQuery(db),
    totals: db
      .select({ bucket: orderTotals.bucket, count: orderTotals.count })
      .from(orderTotals)
      .where(and(eq(orderTotals.scope, "shop"), eq(orderTotals.period, "ever"))),
    momo: db.select({ account: momoLinks.account }).from(momoLinks).limit(1),
    imports: db.select({ id: userImports.id }).from(userImports).where(eq(userImports.state, "done")),
    twoStep: db
      .select({ id: users.id })
      .from(users)
      .where(and(eq(users.id, admin.id), hasTwoStep(admin.id))),
  });
  const countOf = (name: string): number => rows.totals.find(({ bucket }) => bucket === name)?.count ?? 0;
  const [trial] = rows.trial;
  return {
    isShown: isSettingUp(setupList.from(rows.list), countOf("completed")),
    info: shopInfo.from(rows.info),
    onSale: networks.filter((name) => rows.onSale.some(({ network }) => network === name)),
    routes: rows.routes,
    trial: trial && {
      network: trial.network,
      offer: trial.item.offer,
      pricePesewas: priceFor(admin, trial.item),
      isByHand: trial.supplier === null,
    },
    openOrders: countOf("pending") + countOf("processing"),
    deliveredOrders: countOf("completed"),
    hasMomoBalance: rows.momo.length > 0,
    hasImported: rows.imports.length > 0,
    hasTwoStep: rows.twoStep.length > 0,
  };
}

/** The cheapest bundle, preferring data to a registration, one with a supplier, and one on that supplier's list. */
function trialQuery(db: Database) {
  const isListed = sql`exists (select 1 from ${supplierPackages} as listed
    where listed.supplier = ${networkRoutes.supplier} and listed.network = ${products.network}
      and listed.size_mb = ${packages.sizeMb})`;
  return db
    .select({ item: packages, network: products.network, supplier: networkRoutes.supplier })
    .from(packages)
    .innerJoin(products, eq(products.id, packages.productId))
    .leftJoin(networkRoutes, eq(networkRoutes.network, products.network))
    .where(isOnSale)
    .orderBy(
      eq(products.network, afa),
      sql`${networkRoutes.supplier} is null`,
      sql`not ${isListed}`,
      packages.priceCustomerPesewas,
    )
    .limit(1);
}
