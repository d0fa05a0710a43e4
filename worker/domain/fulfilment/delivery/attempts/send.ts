import { eq } from "drizzle-orm";
import { type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import { defineJob, done, handle } from "#domain/kernel/outbox";
import { orders } from "#domain/selling/orders";
import { claimOrder } from "./claim";
import { recordReport } from "./record-report";

/** A standing job: the lot has orders for this supplier. The supplier's pacer reads it and ends it. */
export const sendLotJob = defineJob<{ supplier: SupplierName; lot: string }>("send_lot", {
  lane: ({ supplier }) => supplier,
  encode: ({ lot }) => ({ subject: lot }),
  decode: ({ lane, subject }) => ({ supplier: lane, lot: subject }),
});

/** A runner takes the job only when its supplier is no longer connected, and so has no pacer. */
export const sendLot = handle(sendLotJob, async () => done);

/** Release 0.1.0 sent a lot in four slices. One that still waits starts its whole lot. */
export const sendSliceJob = defineJob<{ supplier: SupplierName; lot: string; number: number }>("send_slice", {
  lane: ({ supplier }) => supplier,
  encode: ({ lot, number }) => ({ subject: `${lot}/${number}` }),
  decode({ lane, subject }) {
    const [lot = "", number] = subject.split("/");
    return { supplier: lane, lot, number: Number(number) };
  },
});

/**
 * Sends the order, unless it may no longer go to this supplier. After a crash in mid-call its attempt is
 * unknown, and the look-up job that was committed with the claim resolves that.
 */
export async function sendOrder(shop: Shop, name: SupplierName, orderId: number): Promise<void> {
  const supplier = supplierOf(shop, name);
  const claim = supplier && (await claimOrder(shop, name, eq(orders.id, orderId)));
  if (!claim) return;
  const { request } = claim;
  await recordReport(shop, request.reference, { source: "send", ...(await supplier.buy(request)) });
}
