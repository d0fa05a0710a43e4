import { packageListQuery, type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import { read, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { toCatalog } from "#domain/selling/catalog";
import { type Network, networks } from "#values/networks";
import { ok, type Result, refuse } from "#values/result";
import { type ChargeReview, chargeReview, chargesFor, type ReviewRows, reviewReads } from "./charge-review";
import { listOf, lowestPrice } from "./what-is-sold";

/** One of the shop's packages, with what a supplier asks for it. */
export interface PriceRow {
  offer: string;
  costPesewas: number;
  lowestPricePesewas: number;
  listedPesewas: number | null;
  lastChargePesewas: number | null;
}

export interface SupplierPrices {
  review: ChargeReview;
  /** Null if the supplier has no list to read. `readAt` is null while none is in use. */
  list: { readAt: number | null; hasFailed: boolean } | null;
  networks: {
    network: Network;
    /** Whether a package with no listed price is one that it does not sell. */
    isListKnown: boolean;
    rows: PriceRow[];
    /** What it lists and the shop does not offer. */
    others: { sizeMb: number; pricePesewas: number }[];
  }[];
}

/** What a supplier lists and last charged, beside the shop's costs and prices. */
export async function getSupplierPrices(
  shop: Shop,
  admin: User,
  name: SupplierName,
): Promise<Result<SupplierPrices>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const { states, ...rows } = await read(db, { ...reviewReads(db), states: packageListQuery(db, name) });
  const supplier = supplierOf(shop, name);
  // One that has been disconnected may still have charges to settle.
  if (!supplier && !rows.charges.some((charge) => charge.supplier === name)) {
    return refuse("not_found", "That supplier is not connected to this shop.");
  }
  const [state] = states;
  const list = { readAt: state?.readAt ?? null, hasFailed: state?.readAt !== state?.triedAt };
  return ok({
    review: chargeReview(shop, rows, name),
    list: supplier?.packages ? list : null,
    networks: networks
      .filter((network) => supplier?.networks.includes(network))
      .map((network) => networkPrices(rows, name, network))
      .filter((prices) => prices.rows.length + prices.others.length > 0),
  });
}

function networkPrices(
  rows: ReviewRows,
  name: SupplierName,
  network: Network,
): SupplierPrices["networks"][number] {
  const listed = listOf(rows, name, network);
  const product = toCatalog(rows.catalog).find((one) => one.network === network);
  const onSale = product?.packages.filter(({ isOnSale }) => isOnSale) ?? [];
  return {
    network,
    isListKnown: listed.length > 0,
    rows: onSale.map((item) => ({
      offer: item.offer,
      costPesewas: item.costPesewas,
      lowestPricePesewas: lowestPrice(item),
      listedPesewas: listed.find(({ sizeMb }) => sizeMb === item.sizeMb)?.pricePesewas ?? null,
      lastChargePesewas:
        chargesFor(rows, name, { network }, item).find(({ isCredible }) => isCredible)?.chargePesewas ?? null,
    })),
    others: listed
      .filter(({ sizeMb }) => !onSale.some((item) => item.sizeMb === sizeMb))
      .sort((a, b) => a.sizeMb - b.sizeMb),
  };
}
