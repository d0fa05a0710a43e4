import { connectedSuppliers } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import { defineJob } from "#domain/kernel/outbox";

/** The payload is the lot's reference. */
export const deliverLotJob = defineJob("deliver_lot", { lane: "shop", onlyIf: hasSupplier });

export const deliverWaitingJob = defineJob<null>("deliver_waiting", {
  lane: "shop",
  onlyIf: hasSupplier,
  encode: () => ({ subject: "shop" }),
  decode: () => null,
});

function hasSupplier(shop: Shop): boolean {
  return connectedSuppliers(shop).length > 0;
}
