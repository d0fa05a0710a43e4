import { count, sql } from "drizzle-orm";
import { type SupplierName, supplierPort } from "#domain/fulfilment/suppliers";
import { read, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { orders } from "#domain/selling/orders";
import { sumOf } from "#values/money";
import { ok, type Result } from "#values/result";
import { describeOutages } from "../health/describe-outages";
import { isKeptOut, keptOutMs, type Outage } from "../health/outages";
import { unknownTallies } from "../unknowns/incident";
import { isOutOfFunds, type RouteState, routeStateReads, routeStatesFrom } from "./route-states";
import { suppliersFor } from "./routing";
import { isUnheld, routeRules, supplierOfOrder } from "./waiting";

export interface DeliveryOverview {
  routes: (RouteState & {
    /** Open orders that nobody holds, refused ones included. */
    waiting: number;
    /** The connected suppliers that sell this network. */
    choices: SupplierName[];
  })[];
  suppliers: {
    name: SupplierName;
    label: string;
    isConnected: boolean;
    isOutOfFunds: boolean;
    /** What the admins have been told of its outages. */
    outageNotice: string | null;
    /** Null unless it is down, as a whole or for a network. */
    down: Down | null;
    waiting: number;
    /** The orders that it may or may not have bought. */
    unknown: number;
  }[];
  allowsBackupAtLoss: boolean;
}

interface Down {
  since: number;
  /** The earliest that an order tries it. Null while it answers no probe, or is being tried. */
  triesAt: number | null;
  reply: string;
}

export async function getDeliveryOverview(shop: Shop, admin: User): Promise<Result<DeliveryOverview>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const { queues, unknowns, rules, ...rows } = await read(db, {
    ...routeStateReads(db),
    rules: routeRules.query(db),
    unknowns: unknownTallies(shop),
    queues: db
      .select({
        network: orders.network,
        supplier: supplierOfOrder(shop).as("bound_for"),
        size: count().as("size"),
      })
      .from(orders)
      .where(isUnheld)
      // The plus keeps SQLite off the index of networks, by which it would read every order.
      .groupBy(sql`+${orders.network}, bound_for`),
  });
  return ok({
    ...routeRules.from(rules),
    routes: routeStatesFrom(shop, rows).map((route) => ({
      ...route,
      waiting: sumOf(queues, (queue) => (queue.network === route.network ? queue.size : 0)),
      choices: suppliersFor(shop, route.network),
    })),
    suppliers: supplierPort.services(shop).map((service) => {
      const { name, label, adapter } = service;
      const outage = rows.outages.find((one) => one.supplier === name && isKeptOut(one));
      return {
        name,
        label,
        isConnected: Boolean(adapter),
        isOutOfFunds: isOutOfFunds(rows, name),
        outageNotice: describeOutages(shop, rows, name) ?? null,
        down: outage ? toDown(outage, Boolean(adapter?.balance)) : null,
        waiting: sumOf(queues, (queue) => (queue.supplier === name ? queue.size : 0)),
        unknown: unknowns.find(({ supplier }) => supplier === name)?.size ?? 0,
      };
    }),
  });
}

function toDown(outage: Outage, hasProbe: boolean): Down {
  const { state, isAnswering, startedAt, changedAt, reply } = outage;
  const triesAt = state === "down" && isAnswering ? changedAt + keptOutMs(outage, hasProbe) : null;
  return { since: startedAt, triesAt, reply };
}
