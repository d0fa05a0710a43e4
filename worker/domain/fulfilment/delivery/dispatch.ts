import { and, eq, type SQL, sql } from "drizzle-orm";
import { commit, read, type Shop } from "#domain/kernel";
import { done, handle, hasNoJob, jobWrites } from "#domain/kernel/outbox";
import { closureAt, openingHours } from "#domain/selling/hours";
import { orders } from "#domain/selling/orders";
import { deliverLotJob, deliverWaitingJob } from "./dispatch-jobs";
import { liftFundedHolds } from "./holds";
import { sendSliceJob, sliceOfOrder, sliceSubject } from "./send";
import { isSendable, supplierOfOrder } from "./waiting";

/** The sweep starts the rest a minute later. */
const maxSlicesAtOnce = 2000;

export const deliverLot = handle(deliverLotJob, async (shop, lot) => {
  await startSlices(shop, eq(orders.lot, lot));
  return done;
});

export const deliverWaiting = handle(deliverWaitingJob, async (shop) => {
  await pickUpWaiting(shop);
  return done;
});

/** Starts sending each order that may be sent and has no job, as after a change of route or a pause. */
export function pickUpWaiting(shop: Shop): Promise<void> {
  return startSlices(shop, hasNoJob(sendSliceJob, supplierOfOrder(shop), sliceSubject));
}

export async function sweepDeliveries(shop: Shop): Promise<void> {
  await liftFundedHolds(shop);
  await pickUpWaiting(shop);
}

async function startSlices(shop: Shop, where: SQL): Promise<void> {
  const { db } = shop;
  const { slices, hours } = await read(db, {
    hours: openingHours.query(db),
    slices: db
      .select({
        supplier: supplierOfOrder(shop).as("lane"),
        lot: orders.lot,
        number: sliceOfOrder.as("slice"),
      })
      .from(orders)
      .where(and(isSendable(shop), where))
      // The plus keeps SQLite off the index of lots, by which it would read every order.
      .groupBy(sql`lane, +${orders.lot}, slice`)
      .orderBy(sql`min(${orders.id})`)
      .limit(maxSlicesAtOnce),
  });
  // While the shop is closed nothing is sent. The first sweep after it opens starts these.
  if (closureAt(openingHours.from(hours), shop.now())) return;
  const routed = slices.flatMap(({ supplier, ...slice }) => (supplier ? { supplier, ...slice } : []));
  await commit(db, jobWrites(shop, sendSliceJob, routed));
}
