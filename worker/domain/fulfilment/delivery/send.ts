import { and, eq, type SQL, sql } from "drizzle-orm";
import { type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import { defineJob, done, handle } from "#domain/kernel/outbox";
import { orders } from "#domain/selling/orders";
import { claimOrder } from "./claim";
import { recordReport } from "./record-report";

/**
 * A lot goes out in up to four slices, each a job that sends one order and then rejoins the end of
 * its lane. So however large the lot, another buyer's order waits behind four calls at most.
 */
interface Slice {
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

/** The subject of the job that sends an order, for a query on `orders`. */
export const sliceSubject: SQL = sql`${orders.lot} || '/' || ${sliceOfOrder}`;

/**
 * Sends the slice's next waiting order. A rerun after a crash skips the order that was already claimed: its
 * attempt is unknown, and the look-up job that was committed with it resolves that.
 */
export const sendSlice = handle(sendSliceJob, async (shop, slice) => {
  const supplier = supplierOf(shop, slice.supplier);
  if (!supplier) return done;
  const inSlice = and(eq(orders.lot, slice.lot), eq(sliceOfOrder, slice.number));
  const taken = await claimOrder(shop, slice.supplier, inSlice);
  if (!taken) return done;
  const { order, request } = taken;
  await recordReport(shop, request.reference, { source: "send", ...(await supplier.buy(request)) });
  return order.lotSize > 1 ? { end: "again", afterMs: 0 } : done;
});
