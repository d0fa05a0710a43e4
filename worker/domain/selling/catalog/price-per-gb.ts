import { plainCedis } from "#values/money";
import { type AmountName, amountColumns, amountNames, parseAmount } from "#values/packages";
import { allOk, mapOk, ok, type Result } from "#values/result";
import { mbPerGb } from "#values/sizes";
import { cleanLine } from "#values/text";
import type { Package, Product } from "./catalog";

/** Cedis for one GB, as typed. One that is left empty keeps each package's own amount. */
export type Rates = Partial<Record<AmountName, string>>;

/** A package with new amounts in cedis, as `updateProduct` takes it. */
export type RepricedPackage = { id: string; offer: string } & Record<AmountName, string>;

/** Reprices each package at the rates. A package whose offer is not an amount of data keeps its prices. */
export function pricePerGb(product: Product, rates: Rates): Result<RepricedPackage[]> {
  const parsed = allOk(
    byAmount(
      (name): Result<number | null> =>
        cleanLine(rates[name] ?? "") === "" ? ok(null) : parseAmount({ ...rates, offer: "" }, name),
    ),
  );
  return mapOk(parsed, (pesewas) =>
    product.packages.map((item) => ({
      id: item.id,
      offer: item.offer,
      ...byAmount((name) => plainCedis(atRate(item, pesewas[name]) ?? item[amountColumns[name]])),
    })),
  );
}

/** Rounded to the nearest pesewa, half up. */
function atRate({ sizeMb }: Package, ratePesewas: number | null): number | null {
  if (sizeMb === null || ratePesewas === null) return null;
  return Math.floor((ratePesewas * sizeMb + mbPerGb / 2) / mbPerGb);
}

function byAmount<T>(make: (name: AmountName) => T): Record<AmountName, T> {
  return Object.fromEntries(amountNames.map((name) => [name, make(name)])) as Record<AmountName, T>;
}
