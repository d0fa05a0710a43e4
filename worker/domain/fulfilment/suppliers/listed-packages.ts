import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { supplierPackages } from "./tables";

/** The columns of another query that name a bundle. */
interface BundleColumns {
  network: SQLWrapper;
  sizeMb: SQLWrapper;
}

/** The supplier's price for the bundle in pesewas, or null if its list does not have it. */
export function listedPrice(supplier: SQLWrapper, { network, sizeMb }: BundleColumns): SQL<number | null> {
  return sql`(select listed.price_pesewas from ${supplierPackages} listed
    where listed.supplier = ${supplier} and listed.network = ${network} and listed.size_mb = ${sizeMb})`;
}

/** False only if the supplier's list for that network is known, and lacks the bundle. */
export function maySell(supplier: SQLWrapper, bundle: BundleColumns): SQL {
  return sql`(${listedPrice(supplier, bundle)} is not null or not exists (select 1 from ${supplierPackages} listed
    where listed.supplier = ${supplier} and listed.network = ${bundle.network}))`;
}
