import { and, eq, type SQL, sql } from "drizzle-orm";
import { among, commit, read, type Shop } from "#domain/kernel";
import { done, finishJobsWrites, handle, hasNoJob, jobWrites, takeJobs } from "#domain/kernel/outbox";
import { closureAt, openingHours } from "#domain/selling/hours";
import { orders } from "#domain/selling/orders";
import { sendLotJob, sendSliceJob } from "../attempts/send";
import { liftFundedHolds } from "../health/holds";
import { deliverLotJob, deliverWaitingJob } from "./dispatch-jobs";
import { handOverUnroutable } from "./no-supplier";
import { isSendable, supplierOfOrder } from "./waiting";

/** The sweep starts the rest a minute later. */
const maxLotsAtOnce = 2000;

/** A job that waited this long is in a queue, as when an agent sends hundreds of single orders. */
const queuedAfterMs = 500;

/** In a queue it starts the lots behind it too, since buyers take turns only once their lots have started. */
export const deliverLot = handle(deliverLotJob, async (shop, lot, { lane, kind, createdAt }) => {
  const isQueued = shop.now() - createdAt >= queuedAfterMs;
  const behind = isQueued ? await takeJobs(shop, lane, maxLotsAtOnce, { kind }) : [];
  const inLots = among(orders.lot, [lot, ...behind.map(({ subject }) => subject)]);
  await startLots(shop, inLots);
  await handOverUnroutable(shop, inLots);
  await commit(shop.db, finishJobsWrites(shop, behind));
  return done;
});

export const deliverWaiting = handle(deliverWaitingJob, async (shop) => {
  await pickUpWaiting(shop);
  return done;
});

export const sendSlice = handle(sendSliceJob, async (shop, { lot }) => {
  await startLots(shop, eq(orders.lot, lot));
  return done;
});

/** Starts sending each order that may be sent and has no job, as after a change of route or a pause. */
export function pickUpWaiting(shop: Shop): Promise<void> {
  return startLots(shop, hasNoJob(sendLotJob, supplierOfOrder(shop), sql`${orders.lot}`));
}

export async function sweepDeliveries(shop: Shop): Promise<void> {
  await liftFundedHolds(shop);
  await pickUpWaiting(shop);
}

async function startLots(shop: Shop, where: SQL): Promise<void> {
  const { db } = shop;
  const { lots, hours } = await read(db, {
    hours: openingHours.query(db),
    lots: db
      .select({ supplier: supplierOfOrder(shop).as("lane"), lot: orders.lot })
      .from(orders)
      .where(and(isSendable(shop), where))
      // The plus keeps SQLite off the index of lots, by which it would read every order.
      .groupBy(sql`lane, +${orders.lot}`)
      .orderBy(sql`min(${orders.id})`)
      .limit(maxLotsAtOnce),
  });
  // While the shop is closed nothing is sent. The first sweep after it opens starts these.
  if (closureAt(openingHours.from(hours), shop.now())) return;
  const routed = lots.flatMap(({ supplier, lot }) => (supplier ? { supplier, lot } : []));
  await commit(db, jobWrites(shop, sendLotJob, routed));
}
