import { type SupplierName, sweepPackageLists } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import { pickUpWaiting } from "../routes/dispatch";
import { readBalance } from "./balances";
import { changeOutages } from "./change-outages";
import { madeReady } from "./outages";

/** After a supplier's key has changed. An outage may have been the old key's fault, so one order tries it now. */
export async function tryNewKey(shop: Shop, supplier: SupplierName): Promise<void> {
  await changeOutages(shop, supplier, (outages) =>
    outages.filter(({ state }) => state === "down").map((outage) => madeReady(outage, shop.now())),
  );
  await sweepPackageLists(shop);
  await pickUpWaiting(shop);
  await readBalance(shop, supplier);
}
