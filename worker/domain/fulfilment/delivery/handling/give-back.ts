// Undoing "take by hand". The status stays processing, so the buyer sees no change and still cannot cancel.
import { and, asc, eq, type SQL } from "drizzle-orm";
import { supplierLabel } from "#domain/fulfilment/suppliers";
import { among, auditWrite, read, type Shop, unindexed } from "#domain/kernel";
import { changeOnce } from "#domain/kernel/idempotency";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import {
  type MovePreview,
  maxOrdersInMove,
  nameOrders,
  notifyBuyers,
  type Order,
  orders,
  ordersWhere,
  partitionMovable,
  type ShownMove,
  type Step,
  showOrders,
  soleBuyerId,
  stepWrites,
} from "#domain/selling/orders";
import { takenVersionOf } from "#values/holders";
import type { Network } from "#values/networks";
import { shownStatus } from "#values/outcomes";
import { ok, type Refusal, type Result, refuse, type Skipped } from "#values/result";
import { isOpen } from "#values/statuses";
import { attemptsWhere, isOutstanding } from "../attempts/attempt";
import { pickUpWaiting } from "../routes/dispatch";
import { handOverUnroutable } from "../routes/no-supplier";
import { loadRouteStates, routeStateReads, routeStatesFrom } from "../routes/route-states";
import { hasSupplierOnRoute, rejoinRouteWrites } from "../routes/waiting";
import { type Choice, parseChosen, whereChosen } from "./chosen";

const changedSince = refuse("wrong_status", "This order has changed since you saw it. Check its timeline.");

/** Matches the orders that an admin has taken, on a network that has a supplier to give them back to. */
export function canGiveBack(shop: Shop): SQL | undefined {
  const isTaken = and(eq(orders.holderKind, "person"), eq(orders.status, "processing"));
  return and(unindexed(isTaken), hasSupplierOnRoute(shop));
}

/** The networks whose orders can be given back. */
export async function listRoutedNetworks(shop: Shop): Promise<Network[]> {
  const routes = await loadRouteStates(shop);
  return routes.flatMap(({ network, isByHand }) => (isByHand ? [] : network));
}

/** What `giveBack` would do with these orders as they stand now. */
export async function previewGiveBack(shop: Shop, admin: User, choice: Choice): Promise<Result<MovePreview>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { movable, skipped } = await planGiveBack(shop, choice, () => undefined);
  return ok({ movable: showOrders(admin, movable), skipped });
}

/**
 * Puts orders that were taken by hand back on their route. `seen` holds the `takenVersionOf` each, so that a
 * stale form cannot free an order that someone has since taken again.
 */
export async function giveBack(
  shop: Shop,
  admin: User,
  seen: readonly string[],
  idempotencyKey?: string,
): Promise<Result<ShownMove>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const versions = parseChosen(seen);
  if (!versions.ok) return versions;
  const references = [...new Set(versions.value.map((version) => version.replace(/\..*/s, "")))];
  const request = { actorId: admin.id, idempotencyKey, content: ["give_back", versions.value] };
  const done = await changeOnce(shop, request, async () => {
    const { movable, skipped } = await planGiveBack(shop, { references }, (order) =>
      versions.value.includes(takenVersionOf(order)) ? undefined : changedSince,
    );
    const receipt = { freed: movable.map(({ reference }) => reference), skipped };
    if (movable.length === 0) return ok({ writes: [], receipt });
    const change = { holderKind: null, holderId: null };
    const steps = movable.map(
      (order): Step => ({ order, kind: "handed_over", change, note: "Given back to its route." }),
    );
    const writes = [
      ...stepWrites(shop, admin.id, steps),
      ...rejoinRouteWrites(shop, movable),
      auditWrite(shop, admin.id, `gave ${nameOrders(movable)} back to the route`, soleBuyerId(movable)),
    ];
    return ok({ writes, receipt });
  });
  if (!done.ok) return done;
  const freed = among(orders.reference, done.value.freed);
  const moved = await ordersWhere(shop.db, freed);
  await notifyBuyers(shop, moved);
  await pickUpWaiting(shop);
  await handOverUnroutable(shop, freed);
  return ok({ moved: showOrders(admin, moved), skipped: done.value.skipped });
}

async function planGiveBack(
  shop: Shop,
  choice: Choice,
  refuseStale: (order: Order) => Refusal | undefined,
): Promise<{ movable: Order[]; skipped: Skipped[] }> {
  const { db } = shop;
  const isLot = "lot" in choice;
  const where = and(whereChosen(choice), isLot ? canGiveBack(shop) : undefined);
  const rows = await read(db, {
    ...routeStateReads(db),
    found: ordersWhere(db, where, isLot ? { orderBy: [asc(orders.id)], limit: maxOrdersInMove } : undefined),
    tried: attemptsWhere(db, where),
  });
  const routes = routeStatesFrom(shop, rows);
  const outstanding = rows.tried.filter(isOutstanding);
  const references = isLot ? rows.found.map(({ reference }) => reference) : choice.references;
  return partitionMovable(references, rows.found, (order) => {
    if (!isOpen(order.status)) return refuse("wrong_status", `This order is already ${shownStatus(order)}.`);
    if (order.holderKind !== "person") return refuse("wrong_status", "No admin has this order.");
    if (routes.some(({ network, isByHand }) => network === order.network && isByHand)) {
      return refuse("wrong_status", `${order.network} orders go by hand, so no supplier would take it.`);
    }
    const live = outstanding.find(({ orderReference }) => orderReference === order.reference);
    if (!live) return refuseStale(order);
    return refuse("may_still_deliver", `${supplierLabel(shop, live.supplier)} may still deliver this order.`);
  });
}
