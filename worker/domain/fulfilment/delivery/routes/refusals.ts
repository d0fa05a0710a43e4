// What becomes of an order that a supplier has certainly not bought.

import { and, eq } from "drizzle-orm";
import { supplierLabel } from "#domain/fulfilment/suppliers";
import { read, type Shop, type Write } from "#domain/kernel";
import { incidentWrites } from "#domain/kernel/incidents";
import { jobWrites } from "#domain/kernel/outbox";
import { describeOrder, orders } from "#domain/selling/orders";
import { minuteMs } from "#values/dates";
import type { AttemptContext, AttemptState, SupplierReport } from "../attempts/attempt";
import { orderRefusals, orderRoutes } from "../tables";
import { deliverLotJob } from "./dispatch-jobs";
import { describeObstacles, stopsOfOrder } from "./no-supplier";
import { orderRouteWrites } from "./waiting";

/** DataMart turns the same bundle to the same number away for five minutes. */
export const busyWaitMs = 5 * minuteMs;
/** A number that is still busy at this try counts as refused. */
export const maxBusyTries = 6;

/** The order waits for its number, passes to the next supplier on its route, or goes to an admin. */
export async function releasedOrderWrites(
  shop: Shop,
  context: AttemptContext,
  state: AttemptState,
  report: SupplierReport,
): Promise<Write[]> {
  const { db } = shop;
  const { attempt, order } = context;
  const isBusy = state === "put_off" && report.outcome === "number_busy";
  if (state === "put_off" && !isBusy) return [];
  // Only a certain refusal passes on by itself. An order that failed after it was accepted may yet arrive.
  if (state !== "refused" && !isBusy) return toAdminWrites(shop, context, report);

  const { found, own, earlier } = await read(db, {
    found: db
      .select({ stops: stopsOfOrder(shop) })
      .from(orders)
      .where(eq(orders.id, order.id)),
    own: db.select().from(orderRoutes).where(eq(orderRoutes.orderReference, order.reference)),
    earlier: db
      .select()
      .from(orderRefusals)
      .where(
        and(eq(orderRefusals.orderReference, order.reference), eq(orderRefusals.supplier, attempt.supplier)),
      ),
  });
  const times = (earlier[0]?.times ?? 0) + 1;
  if (isBusy && times < maxBusyTries) {
    return [
      refusalWrite(shop, context, { times, retryAt: shop.now() + busyWaitMs }),
      ...jobWrites(shop, deliverLotJob, [order.lot], busyWaitMs),
    ];
  }
  // An order for which an admin chose the supplier goes back to the admin.
  const others = own[0] ? [] : (found[0]?.stops ?? []).filter(({ name }) => name !== attempt.supplier);
  return [
    refusalWrite(shop, context, { times, retryAt: null }),
    ...(others.some(({ obstacle }) => obstacle === null)
      ? jobWrites(shop, deliverLotJob, [order.lot])
      : toAdminWrites(shop, context, report, describeObstacles(shop, others))),
  ];
}

function toAdminWrites(
  shop: Shop,
  { attempt, order }: AttemptContext,
  { reply }: SupplierReport,
  reasons: string[] = [],
): Write[] {
  const detail = [
    `${describeOrder(order)}.`,
    ...reasons,
    `${supplierLabel(shop, attempt.supplier)}: ${reply}`,
  ].join(" ");
  return [
    ...orderRouteWrites([order], null),
    ...incidentWrites(shop, [{ kind: "supplier_refused", subject: order.reference, detail }]),
  ];
}

function refusalWrite(
  { db }: Shop,
  { attempt, order }: AttemptContext,
  set: { times: number; retryAt: number | null },
): Write {
  return db
    .insert(orderRefusals)
    .values({ ...set, orderReference: order.reference, supplier: attempt.supplier })
    .onConflictDoUpdate({ target: [orderRefusals.orderReference, orderRefusals.supplier], set });
}
