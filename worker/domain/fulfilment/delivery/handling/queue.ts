// Where one order that nobody holds is going, and what it waits for.
import { eq, type SQL, sql } from "drizzle-orm";
import { type SupplierName, supplierLabel } from "#domain/fulfilment/suppliers";
import type { Read, RowsOf, Shop } from "#domain/kernel";
import { workPause } from "#domain/kernel/outbox";
import { closureAt, openingHours } from "#domain/selling/hours";
import { orders } from "#domain/selling/orders";
import { formatTime } from "#values/dates";
import type { Network } from "#values/networks";
import { covers, isKeptOut } from "../health/outages";
import { describeObstacles, type Stop, stopsOfOrder } from "../routes/no-supplier";
import { isOutOfFunds, routeStateReads, routeStatesFrom } from "../routes/route-states";
import { supplierOfOrder } from "../routes/waiting";
import { orderRefusals, orderRoutes } from "../tables";

export interface Queue {
  /** The supplier that it is sent to automatically, or null if it waits for an admin. */
  supplierLabel: string | null;
  /** A sentence for each thing that delays it, or keeps it from a supplier earlier on its route. */
  reasons: string[];
  /** The connected suppliers on its network's route, in order. */
  routeLabels: string[];
}

interface BoundOrder {
  network: Network;
  supplier: SupplierName | null;
  stops: Stop[];
  /** The supplier that an admin chose for it, if any. */
  chosen: SupplierName | null;
  /** When it may be sent, if its number was busy. */
  retryAt: number | null;
}

type QueueReads = ReturnType<typeof routeStateReads> & {
  hours: ReturnType<typeof openingHours.query>;
  pause: ReturnType<typeof workPause.query>;
  bound: Read<BoundOrder[]>;
};

/** Spread these into a `read`, and give its rows to `queueFrom`. */
export function queueReads(shop: Shop, whereOrder: SQL): QueueReads {
  const { db } = shop;
  return {
    ...routeStateReads(db),
    hours: openingHours.query(db),
    pause: workPause.query(db),
    bound: db
      .select({
        network: orders.network,
        supplier: supplierOfOrder(shop).as("bound_for"),
        stops: stopsOfOrder(shop).as("stops"),
        chosen: orderRoutes.supplier,
        retryAt: sql<number | null>`(select max(refusal.retry_at) from ${orderRefusals} refusal
          where refusal.order_reference = ${orders}.reference)`.as("retry_at"),
      })
      .from(orders)
      .leftJoin(orderRoutes, eq(orderRoutes.orderReference, orders.reference))
      .where(whereOrder),
  };
}

export function queueFrom(shop: Shop, rows: RowsOf<QueueReads>, order: BoundOrder): Queue {
  const { network, supplier, stops, chosen, retryAt } = order;
  const label = (name: SupplierName): string => supplierLabel(shop, name);
  const routeLabels = stops.flatMap(({ name, obstacle }) =>
    obstacle === "not_connected" ? [] : label(name),
  );
  if (!supplier) return { supplierLabel: null, reasons: describeObstacles(shop, stops), routeLabels };

  const now = shop.now();
  const route = routeStatesFrom(shop, rows).find((one) => one.network === network);
  const describeStoppage = (name: SupplierName): string[] => {
    if (isOutOfFunds(rows, name)) return [`${label(name)} is out of funds.`];
    const isDown = rows.outages.some((outage) => covers(outage, name, network) && isKeptOut(outage));
    return isDown ? [`${label(name)} is down.`] : [];
  };
  // An order for which an admin chose the supplier does not follow its route.
  const earlier = chosen
    ? []
    : stops.slice(
        0,
        stops.findIndex(({ name }) => name === supplier),
      );
  const reasons = [
    ...earlier.flatMap((stop) =>
      stop.obstacle ? describeObstacles(shop, [stop]) : describeStoppage(stop.name),
    ),
    ...describeStoppage(supplier).map((stoppage) => `${stoppage} The order goes out once that ends.`),
    workPause.from(rows.pause).isPaused && "All outgoing work is paused after a restore.",
    closureAt(openingHours.from(rows.hours), now) && "The shop is closed, so it goes after opening.",
    route?.isPaused && `Sending is paused for ${network}.`,
    (retryAt ?? 0) > now &&
      `The number has another order open, so it is tried again at ${formatTime(retryAt ?? 0)}.`,
  ];
  return {
    supplierLabel: label(supplier),
    reasons: reasons.filter((one) => typeof one === "string"),
    routeLabels,
  };
}
