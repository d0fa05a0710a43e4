import { type SQL, sql } from "drizzle-orm";
import { defineJob, hasNoJob, type JobType, type Shop } from "#domain/kernel";
import { orders } from "#domain/selling/orders";
import { connectedSuppliers, type SupplierName } from "./supplier";

/** The payload is the lot's reference. */
export const deliverLotJob = defineJob("deliver_lot", { lane: "shop", onlyIf: hasSupplier });

export const deliverWaitingJob = defineJob<null>("deliver_waiting", {
  lane: "shop",
  onlyIf: hasSupplier,
  encode: () => ({ subject: "shop" }),
  decode: () => null,
});

/**
 * A lot goes out in up to four slices, each a job that sends one order and then rejoins the end of
 * its lane. So however large the lot, another buyer's order waits behind four calls at most.
 */
export interface Slice {
  supplier: SupplierName;
  lot: string;
  number: number;
}

export const sliceOfOrder: SQL<number> = sql`(${orders.id} % 4)`;

export const sendSliceJob = defineJob<Slice>("send_slice", {
  lane: ({ supplier }) => supplier,
  encode: ({ lot, number }) => ({ subject: `${lot}/${number}` }),
  decode({ lane, subject }) {
    const [lot = "", number] = subject.split("/");
    return { supplier: lane, lot, number: Number(number) };
  },
});

/** A condition on `orders`: the order's slice has no job at this supplier. */
export function hasNoSliceJob(supplier: SQL): SQL {
  return hasNoJob(sendSliceJob, supplier, sql`${orders.lot} || '/' || ${sliceOfOrder}`);
}

export const followAttemptJob = defineAttemptJob("follow_attempt");
export const lookUpOnceJob = defineAttemptJob("look_up_once");

function defineAttemptJob(kind: string): JobType<{ supplier: SupplierName; reference: string }> {
  return defineJob(kind, {
    lane: ({ supplier }) => supplier,
    encode: ({ reference }) => ({ subject: reference }),
    decode: ({ lane, subject }) => ({ supplier: lane, reference: subject }),
  });
}

function hasSupplier(shop: Shop): boolean {
  return connectedSuppliers(shop).length > 0;
}
