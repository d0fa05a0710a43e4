import { plainCedis } from "#values/money";
import { type AmountName, amountColumns, byAmount, maxPackages, parseAmount } from "#values/packages";
import { allOk, invalid, ok, type Result } from "#values/result";
import { mbPerGb, sizeOfOffer } from "#values/sizes";
import { cleanLine } from "#values/text";
import type { Package } from "./catalog";
import { withNewSize } from "./new-size";

/**
 * Cedis for one GB, as typed. One that is left empty keeps each package's own amount.
 * `sizes` are packages to add, such as "1, 2, 500MB". A bare number is GB.
 */
export type Rates = Partial<Record<AmountName | "sizes", string>>;

/** A package with new amounts in cedis, as `updateProduct` takes it. A new one has an empty id. */
export type RepricedPackage = { id: string; offer: string } & Record<AmountName, string>;

type Pesewas = Record<AmountName, number | null>;
type Size = { offer: string; sizeMb: number };

/** From here up, a bare number may as well be MB. */
const minUnclearSize = 250;
const tooManySizes = invalid("sizes", `A product can have at most ${maxPackages} packages.`);

/** Reprices each package at the rates. A package whose offer is not an amount of data keeps its prices. */
export function pricePerGb(packages: Package[], typed: Rates): Result<RepricedPackage[]> {
  const rates = allOk(
    byAmount(
      (name): Result<number | null> =>
        cleanLine(typed[name] ?? "") === "" ? ok(null) : parseAmount({ ...typed, offer: "" }, name),
    ),
  );
  if (!rates.ok) return rates;
  const sizes = parseSizes(typed.sizes ?? "");
  if (!sizes.ok) return sizes;

  let rows = packages.map((item) => ({
    id: item.id,
    offer: item.offer,
    sizeMb: item.sizeMb,
    ...byAmount((name) => plainCedis(atRate(item.sizeMb, rates.value[name]) ?? item[amountColumns[name]])),
  }));
  for (const size of sizes.value) {
    if (rows.some(({ sizeMb }) => sizeMb === size.sizeMb)) continue;
    if (rows.length >= maxPackages) return tooManySizes;
    const amounts = priceNewSize(size, rates.value, packages);
    if (!amounts.ok) return amounts;
    rows = withNewSize(rows, { id: "", ...size, ...amounts.value });
  }
  return ok(rows);
}

function parseSizes(typed: string): Result<Size[]> {
  const words = cleanLine(typed)
    .replace(/ (?=gb?\b|gigs?\b|mb\b)/gi, "")
    .split(/(?:[ ,;&]|\band\b)+/i);
  const sizes: Size[] = [];
  for (const word of words.filter(Boolean)) {
    const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)(gb?|gigs?|mb)?$/i.exec(word) ?? [];
    const offer = `${Number(amount)}${/^m/i.test(unit) ? "MB" : "GB"}`;
    const sizeMb = sizeOfOffer(offer);
    if (sizeMb === null)
      return invalid("sizes", `"${word.slice(0, 20)}" is not a size. Write them as 1, 2.5, 10 or 500MB.`);
    if (!unit && Number(amount) >= minUnclearSize)
      return invalid("sizes", `Write ${amount}MB or ${amount}GB.`);
    sizes.push({ offer, sizeMb });
  }
  return ok(sizes);
}

/** Where no rate is typed, a new size takes the nearest size's, or else the next dearer level's price. */
function priceNewSize(
  { sizeMb }: Size,
  rates: Pesewas,
  packages: Package[],
): Result<Record<AmountName, string>> {
  const distance = (item: Package): number => Math.abs(Math.log((item.sizeMb ?? 1) / sizeMb));
  const [nearest] = packages.filter((item) => item.sizeMb).sort((a, b) => distance(a) - distance(b));
  const like = (name: AmountName) =>
    nearest?.sizeMb ? atRate(sizeMb, nearest[amountColumns[name]], nearest.sizeMb) : null;
  const own = byAmount((name) => atRate(sizeMb, rates[name]) ?? like(name));
  const { priceCustomer } = own;
  if (priceCustomer === null) return invalid("priceCustomer", "Enter what a customer pays for one GB.");
  const priceAgent = own.priceAgent ?? priceCustomer;
  const pesewas = { priceCustomer, priceAgent, priceSAg: own.priceSAg ?? priceAgent, cost: own.cost ?? 0 };
  return ok(byAmount((name) => plainCedis(pesewas[name])));
}

/** Rounded to the nearest pesewa, half up. */
function atRate(sizeMb: number | null, ratePesewas: number | null, perMb = mbPerGb): number | null {
  if (sizeMb === null || ratePesewas === null) return null;
  return Math.floor((2 * ratePesewas * sizeMb + perMb) / (2 * perMb));
}
