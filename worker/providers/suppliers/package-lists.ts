import type { SupplierPackage } from "#domain/fulfilment/suppliers";
import type { Network } from "#values/networks";
import { mbPerGb } from "#values/sizes";
import { chargeOf, numberOf } from "./replies";

/** One entry of a supplier's list, with its values as the supplier gave them. */
export interface ListEntry {
  network: unknown;
  gigabytes: unknown;
  cedis: unknown;
}

/**
 * The packages of each network that has a code in `codes`, or null if there are none. A network with an
 * entry that cannot be read is left out whole, since a list with a gap would say that a size is not sold.
 */
export function packagesIn(
  entries: readonly ListEntry[],
  codes: Partial<Record<Network, string>>,
): SupplierPackage[] | null {
  const packages = (Object.entries(codes) as [Network, string][]).flatMap(([network, code]) => {
    const priceBySize = new Map<number, number>();
    for (const entry of entries) {
      if (String(entry.network).toLowerCase() !== code.toLowerCase()) continue;
      const sizeMb = Math.round((numberOf(entry.gigabytes) ?? 0) * mbPerGb);
      const pricePesewas = chargeOf(entry.cedis);
      if (sizeMb <= 0 || !Number.isSafeInteger(sizeMb) || pricePesewas === undefined) return [];
      // An order names only the size, so of two prices either may be charged.
      priceBySize.set(sizeMb, Math.max(pricePesewas, priceBySize.get(sizeMb) ?? 0));
    }
    return [...priceBySize].map(([sizeMb, pricePesewas]) => ({ network, sizeMb, pricePesewas }));
  });
  return packages.length > 0 ? packages : null;
}
