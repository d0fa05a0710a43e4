import { count, sql } from "drizzle-orm";
import {
  connectedSuppliers,
  type SupplierName,
  supplierLabel,
  supplierOf,
  supplierPort,
} from "#domain/fulfilment/suppliers";
import { auditWrite, commit, enablingSetting, read, type Shop, type Write } from "#domain/kernel";
import { closeIncidentWrites } from "#domain/kernel/incidents";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { orders } from "#domain/selling/orders";
import { sumOf } from "#values/money";
import { type Network, networks } from "#values/networks";
import { invalid, ok, type Refusal, type Result } from "#values/result";
import { pickUpWaiting } from "./dispatch";
import { liftHoldWrites } from "./holds";
import { networkRoutes, supplierHolds } from "./tables";
import { isUnheld, supplierOfOrder } from "./waiting";

export interface DeliveryOverview {
  routes: {
    network: Network;
    /** Null means delivery by hand. */
    supplier: SupplierName | null;
    isPaused: boolean;
    /** Open orders that nobody holds, refused ones included. */
    waiting: number;
    /** The connected suppliers that sell this network. */
    choices: SupplierName[];
  }[];
  suppliers: {
    name: SupplierName;
    label: string;
    /** The name of the setting that connects it. */
    enabledBy: string;
    isConnected: boolean;
    isOutOfFunds: boolean;
    waiting: number;
  }[];
}

export async function getDeliveryOverview(shop: Shop, admin: User): Promise<Result<DeliveryOverview>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const { routes, holds, queues } = await read(db, {
    routes: db.select().from(networkRoutes),
    holds: db.select().from(supplierHolds),
    queues: db
      .select({
        network: orders.network,
        supplier: supplierOfOrder(shop).as("bound_for"),
        size: count().as("size"),
      })
      .from(orders)
      .where(isUnheld)
      .groupBy(orders.network, sql`bound_for`),
  });
  return ok({
    routes: networks.map((network) => {
      const { supplier = null, isPaused = false } = routes.find((route) => route.network === network) ?? {};
      const waiting = sumOf(queues, (queue) => (queue.network === network ? queue.size : 0));
      return { network, supplier, isPaused, waiting, choices: suppliersFor(shop, network) };
    }),
    suppliers: supplierPort.services(shop).map((service) => ({
      name: service.name,
      label: service.label,
      enabledBy: enablingSetting(service),
      isConnected: Boolean(service.adapter),
      isOutOfFunds: holds.some((hold) => hold.supplier === service.name && hold.neededPesewas !== null),
      waiting: sumOf(queues, (queue) => (queue.supplier === service.name ? queue.size : 0)),
    })),
  });
}

/**
 * Sends the network's waiting and future orders to the first of these suppliers that can take them. An empty
 * list leaves them for an admin.
 */
export async function setRoute(
  shop: Shop,
  admin: User,
  network: Network,
  suppliers: readonly SupplierName[],
): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  for (const [place, name] of suppliers.entries()) {
    const refusal = refuseSupplier(shop, name, network);
    if (refusal) return refusal;
    if (suppliers.indexOf(name) < place)
      return invalid("supplier", `${supplierLabel(shop, name)} is on the list twice.`);
  }
  const [supplier = null, ...backups] = suppliers;
  const labels = suppliers.map((name) => supplierLabel(shop, name)).join(", then ");
  const action = `set ${network} orders to go ${supplier ? `to ${labels}` : "by hand"}`;
  return commitAndResume(shop, admin, action, [routeWrite(shop, network, { supplier, backups })]);
}

export async function setPaused(
  shop: Shop,
  admin: User,
  network: Network,
  isPaused: boolean,
): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  return commitAndResume(shop, admin, `${isPaused ? "paused" : "resumed"} sending ${network} orders`, [
    routeWrite(shop, network, { isPaused }),
    ...(isPaused ? [] : closeIncidentWrites(shop, ["network_paused"], [network], admin.id)),
  ]);
}

/** Tries a supplier again without waiting for its balance to show that it is funded. */
export async function resumeSupplier(shop: Shop, admin: User, supplier: SupplierName): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const isKnown = supplierPort.services(shop).some(({ name }) => name === supplier);
  if (!isKnown) return invalid("supplier", "There is no such supplier.");
  return commitAndResume(
    shop,
    admin,
    `resumed sending to ${supplierLabel(shop, supplier)}`,
    liftHoldWrites(shop, supplier, null, admin.id),
  );
}

export function suppliersFor(shop: Shop, network: Network): SupplierName[] {
  return connectedSuppliers(shop).filter((name) => supplierOf(shop, name)?.networks.includes(network));
}

export function refuseSupplier(shop: Shop, supplier: SupplierName, network: Network): Refusal | undefined {
  if (suppliersFor(shop, network).includes(supplier)) return undefined;
  const fault = supplierOf(shop, supplier) ? `does not sell ${network}` : "is not connected to this shop";
  return invalid("supplier", `${supplierLabel(shop, supplier)} ${fault}.`);
}

function routeWrite(
  { db }: Shop,
  network: Network,
  fields: Partial<typeof networkRoutes.$inferSelect>,
): Write {
  const set = { ...fields, refusedBuyers: [] };
  return db
    .insert(networkRoutes)
    .values({ ...set, network })
    .onConflictDoUpdate({ target: networkRoutes.network, set });
}

async function commitAndResume(
  shop: Shop,
  admin: User,
  action: string,
  writes: Write[],
): Promise<Result<null>> {
  await commit(shop.db, [...writes, auditWrite(shop, admin.id, action)]);
  await pickUpWaiting(shop);
  return ok(null);
}
