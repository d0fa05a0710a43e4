import { and, eq, type SQL, sql } from "drizzle-orm";
import { commit, read } from "#domain/kernel/database/transaction";
import { done, enqueue, type JobHandler } from "#domain/kernel/outbox/job";
import { jobs } from "#domain/kernel/outbox/tables";
import type { Shop } from "#domain/kernel/shop";
import { closureAt, openingHours } from "#domain/selling/hours/closure";
import { orders } from "#domain/selling/orders/tables";
import { liftFundedHolds } from "./holds";
import { isSendable, supplierOfOrder } from "./waiting";

/**
 * A lot goes out in up to four slices, each a job that sends one order and then rejoins the end of
 * its lane. So however large the lot, another buyer's order waits behind four calls at most.
 */
export const sliceOfOrder: SQL<string> = sql`${orders.lot} || '/' || (${orders.id} % 4)`;

/** The sweep starts the rest a minute later. */
const maxSlicesAtOnce = 2000;

export const deliverLot: JobHandler = async (shop, job) => {
  await startSlices(shop, eq(orders.lot, job.subject));
  return done;
};

export const deliverWaiting: JobHandler = async (shop) => {
  await pickUpWaiting(shop);
  return done;
};

/** Starts on each order that may be sent and has no job, as after a change of route or a pause. */
export function pickUpWaiting(shop: Shop): Promise<void> {
  const started = sql`select ${jobs.lane} || ${jobs.subject} from ${jobs} where ${jobs.kind} = 'send_slice'`;
  return startSlices(shop, sql`${supplierOfOrder} || ${sliceOfOrder} not in (${started})`);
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
      .select({ supplier: supplierOfOrder.as("lane"), subject: sliceOfOrder.as("slice") })
      .from(orders)
      .where(and(isSendable(shop), where))
      .groupBy(sql`lane, slice`)
      .orderBy(sql`min(${orders.id})`)
      .limit(maxSlicesAtOnce),
  });
  // The first sweep after opening starts them.
  if (closureAt(openingHours.from(hours), shop.now())) return;
  const newJobs = slices.flatMap(({ supplier, subject }) =>
    supplier ? [{ lane: supplier, kind: "send_slice", subject }] : [],
  );
  await commit(db, enqueue(shop, newJobs));
}
