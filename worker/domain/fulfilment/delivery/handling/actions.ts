import { type SupplierName, supplierLabel, supplierOf } from "#domain/fulfilment/suppliers";
import { among, auditWrite, commit, read, type Shop, type Write, withRetries } from "#domain/kernel";
import { closeIncidentWrites } from "#domain/kernel/incidents";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import {
  type Moved,
  nameOrders,
  notifyBuyers,
  type Order,
  orders,
  ordersWhere,
  partitionMovable,
  type ShownMove,
  type Step,
  showMove,
  showOrders,
  stepWrites,
} from "#domain/selling/orders";
import { holdWarning } from "#values/holders";
import { shownStatus } from "#values/outcomes";
import { invalid, ok, type Refusal, type Result, refuse } from "#values/result";
import { isOpen } from "#values/statuses";
import { type Attempt, attemptsWhere } from "../attempts/attempt";
import { queueLookUps } from "../attempts/look-up";
import { pickUpWaiting } from "../routes/dispatch";
import { handOverUnroutable } from "../routes/no-supplier";
import { loadRouteStates } from "../routes/route-states";
import { refuseSupplier } from "../routes/routing";
import { orderRouteWrites, rejoinRouteWrites } from "../routes/waiting";
import { parseChosen } from "./chosen";

/** Queues orders that nobody holds for a new attempt, at that supplier or else at their network's. */
export async function retryOrders(
  shop: Shop,
  admin: User,
  chosen: readonly string[],
  supplier?: SupplierName,
): Promise<Result<ShownMove>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const routes = await loadRouteStates(shop);
  const refuseRoute = ({ network }: Order): Refusal | undefined => {
    if (supplier) return refuseSupplier(shop, supplier, network);
    if (routes.some((route) => route.network === network && !route.isByHand)) return undefined;
    return invalid("supplier", `${network} orders go by hand. Choose a supplier for this one.`);
  };
  const destination = supplier ? supplierLabel(shop, supplier) : "the network's supplier";
  const retried = await changeUnheld(shop, chosen, refuseRoute, (movable) => {
    const references = movable.map(({ reference }) => reference);
    const note = `Queued for ${destination}.`;
    const steps = movable.map((order): Step => ({ order, kind: "handed_over", change: {}, note }));
    return [
      ...stepWrites(shop, admin.id, steps),
      ...rejoinRouteWrites(shop, movable),
      ...(supplier ? orderRouteWrites(movable, supplier) : []),
      ...closeIncidentWrites(shop, ["supplier_refused", "no_supplier"], references),
      auditWrite(shop, admin.id, `queued ${nameOrders(movable)} for ${destination}`),
    ];
  });
  if (retried.ok) {
    await pickUpWaiting(shop);
    await handOverUnroutable(shop, among(orders.reference, chosen));
  }
  return showMove(admin, retried);
}

/** Makes orders that nobody holds this admin's to deliver, so that no supplier is sent them. */
export async function takeByHand(
  shop: Shop,
  admin: User,
  chosen: readonly string[],
): Promise<Result<ShownMove>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const change = { status: "processing", holderKind: "person", holderId: admin.id } as const;
  const stepOf = (order: Order): Step =>
    order.status === "pending"
      ? { order, kind: "processing", change }
      : { order, kind: "handed_over", change, note: "Taken by hand." };
  const writesFor = (movable: Order[]): Write[] => [
    ...stepWrites(shop, admin.id, movable.map(stepOf)),
    auditWrite(shop, admin.id, `took ${nameOrders(movable)} by hand`),
  ];
  return showMove(admin, await changeUnheld(shop, chosen, () => undefined, writesFor));
}

/** Queues a look-up of each order's latest attempt. `moved` holds the orders that will be asked about. */
export async function lookUpNow(
  shop: Shop,
  admin: User,
  chosen: readonly string[],
): Promise<Result<ShownMove>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const references = parseChosen(chosen);
  if (!references.ok) return references;
  const where = among(orders.reference, references.value);
  const { found, tried } = await read(shop.db, {
    found: ordersWhere(shop.db, where),
    tried: attemptsWhere(shop.db, where),
  });
  const latestOf = (order: Order): Attempt | undefined =>
    tried.find(({ orderReference }) => orderReference === order.reference);
  const { movable, skipped } = partitionMovable(references.value, found, (order) => {
    const supplier = latestOf(order)?.supplier;
    if (!supplier) return refuse("wrong_status", "This order was never sent to a supplier.");
    return refuseLookUp(shop, supplier);
  });
  const asked = movable.flatMap((order) => latestOf(order) ?? []);
  await queueLookUps(shop, asked);
  return ok({ moved: showOrders(admin, movable), skipped });
}

export function refuseLookUp(shop: Shop, supplier: SupplierName): Refusal | undefined {
  if (supplierOf(shop, supplier)?.lookUp) return undefined;
  return refuse("wrong_status", `${supplierLabel(shop, supplier)} cannot be asked from here. Contact them.`);
}

async function changeUnheld(
  shop: Shop,
  chosen: readonly string[],
  refusalFor: (order: Order) => Refusal | undefined,
  writesFor: (movable: Order[]) => Write[],
): Promise<Result<Moved>> {
  const { db } = shop;
  const references = parseChosen(chosen);
  if (!references.ok) return references;
  const outcome = await withRetries(shop, async (): Promise<Moved> => {
    const found = await ordersWhere(db, among(orders.reference, references.value));
    const { movable, skipped } = partitionMovable(
      references.value,
      found,
      (one) => refuseHeld(one) ?? refusalFor(one),
    );
    if (movable.length === 0) return { moved: [], skipped };
    const ids = movable.map(({ id }) => id);
    const { moved } = await commit(db, writesFor(movable), { moved: ordersWhere(db, among(orders.id, ids)) });
    return { moved, skipped };
  });
  await notifyBuyers(shop, outcome.moved);
  return ok(outcome);
}

function refuseHeld(order: Order): Refusal | undefined {
  const { status, holderKind } = order;
  if (!isOpen(status)) return refuse("wrong_status", `This order is already ${shownStatus(order)}.`);
  if (holderKind === null) return undefined;
  return refuse(
    "may_still_deliver",
    holdWarning(holderKind) ?? "This order is with an admin and may still be delivered.",
  );
}
