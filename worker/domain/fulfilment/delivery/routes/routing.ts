import {
  connectedSuppliers,
  type SupplierName,
  supplierLabel,
  supplierOf,
  supplierPort,
} from "#domain/fulfilment/suppliers";
import { auditWrite, commit, defineEvent, eventWrites, type Shop, type Write } from "#domain/kernel";
import { closeIncidentWrites } from "#domain/kernel/incidents";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { only } from "#values/assert";
import type { Network } from "#values/networks";
import { invalid, mapOk, ok, type Refusal, type Result } from "#values/result";
import { changeOutages, restateOutages } from "../health/change-outages";
import { liftHoldWrites } from "../health/holds";
import { madeReady } from "../health/outages";
import { networkRoutes } from "../tables";
import { pickUpWaiting } from "./dispatch";
import { handOverUnroutable, takeBackRoutable } from "./no-supplier";
import { loadRouteStates, type RouteState } from "./route-states";
import { routeRules } from "./waiting";

/** An admin set a network's route to these suppliers. */
export const routeChanged = defineEvent<{ suppliers: readonly SupplierName[] }>();

export async function listRoutes(shop: Shop, admin: User): Promise<Result<RouteState[]>> {
  return isAdmin(admin) ? ok(await loadRouteStates(shop)) : adminsOnly;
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
): Promise<Result<RouteState>> {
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
  await commitAndResume(shop, admin, action, [
    routeWrite(shop, network, { supplier, backups }),
    ...eventWrites(shop, routeChanged, { suppliers }),
  ]);
  return mapOk(await listRoutes(shop, admin), (routes) =>
    only(
      routes.filter((route) => route.network === network),
      "the route",
    ),
  );
}

/** Whether an order may go to a backup whose listed price is more than the buyer paid. */
export async function allowBackupAtLoss(shop: Shop, admin: User, isAllowed: boolean): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const action = `${isAllowed ? "allowed" : "stopped"} sending orders to a backup at a loss`;
  return commitAndResume(shop, admin, action, [
    routeRules.change(shop.db, { allowsBackupAtLoss: isAllowed }),
  ]);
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

/** Tries a supplier again without waiting for it to be funded or to answer a probe. If it was down, one order tries it. */
export async function resumeSupplier(shop: Shop, admin: User, supplier: SupplierName): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  if (!isSupplier(shop, supplier)) return invalid("supplier", "There is no such supplier.");
  await changeOutages(shop, supplier, (outages) =>
    outages.filter(({ state }) => state === "down").map((outage) => madeReady(outage, shop.now())),
  );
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
  if (!isSupplier(shop, supplier)) {
    const names = supplierPort.services(shop).map(({ name }) => name);
    return invalid(
      "supplier",
      `There is no supplier "${supplier.slice(0, 40)}". Choose from ${names.join(", ")}.`,
    );
  }
  const fault = supplierOf(shop, supplier) ? `does not sell ${network}` : "is not connected to this shop";
  return invalid("supplier", `${supplierLabel(shop, supplier)} ${fault}.`);
}

function isSupplier(shop: Shop, supplier: SupplierName): boolean {
  return supplierPort.services(shop).some(({ name }) => name === supplier);
}

function routeWrite({ db }: Shop, network: Network, set: Partial<typeof networkRoutes.$inferSelect>): Write {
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
  await takeBackRoutable(shop, admin.id);
  await pickUpWaiting(shop);
  await handOverUnroutable(shop);
  await restateOutages(shop);
  return ok(null);
}
