import { type SupplierName, supplierLabel } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import { type RouteState, type RouteStateRows, routeStatesFrom } from "../routes/route-states";
import { covers, isKeptOut } from "./outages";

/**
 * What an admin is told of a supplier's outages, such as "DataMart is down, MTN is going to Hubnet."
 * Undefined when there is nothing to tell.
 */
export function describeOutages(
  shop: Shop,
  rows: RouteStateRows,
  supplier: SupplierName,
): string | undefined {
  const label = supplierLabel(shop, supplier);
  const announced = rows.outages.filter((outage) => outage.supplier === supplier && outage.isAnnounced);
  if (announced.length === 0) return undefined;
  const down = announced.filter(isKeptOut);
  if (down.length === 0) {
    return announced.some(({ state }) => state === "ready")
      ? `${label} was down. The next order will show whether it is back.`
      : `${label} is taking orders again, but has been failing on and off.`;
  }
  const scopes = down.map(({ scope }) => scope);
  const effects = routeStatesFrom(shop, rows)
    .filter((route) => wouldGoTo(route, supplier) && down.some((one) => covers(one, supplier, route.network)))
    .map((route) => describeRoute(shop, route));
  const state = scopes.includes("all") ? `${label} is down` : `${label} is down for ${scopes.join(" and ")}`;
  return `${[state, ...effects].join(", ")}.`;
}

/** Nothing changes for a network on which it is only the backup of a supplier that is working. */
function wouldGoTo({ suppliers, working }: RouteState, supplier: SupplierName): boolean {
  return suppliers.find((name) => name === supplier || working.includes(name)) === supplier;
}

function describeRoute(shop: Shop, { network, working: [first], isPaused }: RouteState): string {
  return first && !isPaused
    ? `${network} is going to ${supplierLabel(shop, first)}`
    : `${network} orders are queueing`;
}
