// Decides which of a supplier's latest charges an admin should hear of, and which costs should follow them.
import { type SupplierName, supplierLabel } from "#domain/fulfilment/suppliers";
import { type Database, hashToken, type Read, type RowsOf, read, type Shop } from "#domain/kernel";
import { type Package, type Product, toCatalog } from "#domain/selling/catalog";
import { formatCedis } from "#values/money";
import { bundleName } from "#values/networks";
import { amountColumns, amountLabels, amountNames } from "#values/packages";
import { bundleCharges } from "./tables";
import { lowestPrice, rangeReads, usualSupplier } from "./what-is-sold";

export type BundleCharge = typeof bundleCharges.$inferSelect;

/** A charge that an admin should hear of. */
export interface Difference {
  charge: BundleCharge;
  isLoss: boolean;
  /** The bundle usually goes to another supplier. */
  isBackup: boolean;
  sentence: string;
}

export interface CostChange {
  packageId: string;
  /** `MTN 1GB` */
  bundle: string;
  fromPesewas: number;
  toPesewas: number;
  /** Names the prices that are below the new cost. */
  warning: string | null;
}

export interface ChargeReview {
  supplier: SupplierName;
  label: string;
  /** Losses come first. */
  differences: Difference[];
  /** Only for bundles whose usual supplier this is, so that a backup's charges never move a cost. */
  changes: CostChange[];
  /** A hash of all these figures. A confirmation carries it, and so applies to nothing that was not shown. */
  version: string;
}

type ReviewReads = ReturnType<typeof rangeReads> & { charges: Read<BundleCharge[]> };
export type ReviewRows = RowsOf<ReviewReads>;

export function reviewReads(db: Database): ReviewReads {
  return { ...rangeReads(db), charges: db.select().from(bundleCharges) };
}

/** It checks no permission, so show these to an Admin only. */
export async function readChargeReviews(shop: Shop, names: readonly SupplierName[]): Promise<ChargeReview[]> {
  if (names.length === 0) return [];
  const rows = await read(shop.db, reviewReads(shop.db));
  return names.map((name) => chargeReview(shop, rows, name));
}

export function chargeReview(shop: Shop, rows: ReviewRows, supplier: SupplierName): ChargeReview {
  const differences: Difference[] = [];
  const changes: CostChange[] = [];
  for (const product of toCatalog(rows.catalog)) {
    const { network } = product;
    for (const item of product.packages) {
      const bundle = bundleName({ network, offer: item.offer });
      for (const charge of chargesFor(rows, supplier, product, item)) {
        const { isCredible, chargePesewas } = charge;
        // A cost that was edited since that sale is newer than the charge, so the next sale is its test.
        const isCostOff = charge.costPesewas === item.costPesewas && chargePesewas !== item.costPesewas;
        const warning = priceWarning(item, chargePesewas);
        const isLoss = charge.hasLost && item.isOnSale && warning !== null;
        if (charge.isDismissed || (isCredible && !isCostOff && !isLoss)) continue;
        const isUsual = usualSupplier(shop, rows, network, item.sizeMb) === supplier;
        const sentence = isCredible
          ? `${bundle}: ${describeCharge(item, chargePesewas, isLoss, isUsual)}`
          : `${bundle}: it stated ${formatCedis(chargePesewas)}, which cannot be right, so Profit ignores it.`;
        differences.push({ charge, isLoss, isBackup: !isUsual, sentence });
        if (isCredible && isCostOff && isUsual) {
          changes.push({
            packageId: item.id,
            bundle,
            fromPesewas: item.costPesewas,
            toPesewas: chargePesewas,
            warning,
          });
        }
      }
    }
  }
  differences.sort((a, b) => Number(b.isLoss) - Number(a.isLoss));
  const figures = JSON.stringify([differences.map(({ sentence }) => sentence), changes]);
  // Short and plain enough for a Telegram button's data.
  const version = hashToken(figures).replaceAll("-", "_").slice(0, 12);
  return { supplier, label: supplierLabel(shop, supplier), differences, changes, version };
}

/** The supplier's latest credible charge for the package, and its latest absurd one. */
export function chargesFor(
  { charges }: ReviewRows,
  supplier: SupplierName,
  { network }: Pick<Product, "network">,
  { offer }: Package,
): BundleCharge[] {
  return charges.filter((row) => row.supplier === supplier && row.network === network && row.offer === offer);
}

function describeCharge(item: Package, chargePesewas: number, isLoss: boolean, isUsual: boolean): string {
  const cost =
    item.costPesewas > 0 ? `your cost is ${formatCedis(item.costPesewas)}` : "you have set no cost";
  return [
    `charged ${formatCedis(chargePesewas)}${isUsual ? "" : " as a backup"}`,
    chargePesewas !== item.costPesewas && cost,
    isLoss && `you sell it from ${formatCedis(lowestPrice(item))}`,
  ]
    .filter(Boolean)
    .join("; ")
    .concat(".");
}

function priceWarning(item: Package, costPesewas: number): string | null {
  const below = amountNames
    .filter((name) => name !== "cost" && item[amountColumns[name]] < costPesewas)
    .map((name) => `${amountLabels[name]} (${formatCedis(item[amountColumns[name]])})`);
  return below.length > 0 ? `Above your ${below.join(", ")}.` : null;
}
