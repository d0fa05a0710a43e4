import type { Package, Product } from "#domain/selling/catalog";
import { formatCedis } from "#values/money";
import { afa, bundleName, type Network } from "#values/networks";
import { amountLabels, amountNames, maxOfferLength } from "#values/packages";
import { invalid, ok, type Result } from "#values/result";
import { offerKey, sizeOfOffer } from "#values/sizes";
import type { Amounts, LineNote, PriceRow } from "./price-row";
import type { ParsedPrices } from "./read-prices";

/** All that a list says about one package. */
export interface ListedPackage extends Omit<LineNote, "message"> {
  network: Network;
  offer: string;
  /** Undefined for one that the shop does not have yet. */
  old: Package | undefined;
  amounts: Amounts;
  doubts: string[];
}

/** Finds each row's package, and joins the rows that are about the same one. */
export function matchRows(
  catalog: Product[],
  rows: ParsedPrices["rows"],
): { listed: ListedPackage[]; problems: LineNote[] } {
  const listed = new Map<string, ListedPackage>();
  const problems: LineNote[] = [];
  const names = namesBySize(rows);
  for (const row of rows) {
    const { line, text, network } = row;
    const packages = catalog.find((product) => product.network === network)?.packages ?? [];
    const found = findPackage(packages, row, names.get(sizeKey(row))?.size === 1);
    if (!found.ok) {
      problems.push({ line, text, message: found.message });
      continue;
    }
    const { old, doubts } = found.value;
    const offer = old?.offer ?? row.offer;
    const key = `${network} ${offerKey(offer)}`;
    const item = listed.get(key) ?? { line, text, network, offer, old, amounts: {}, doubts };
    listed.set(key, item);
    const message = addAmounts(item, row.amounts, line);
    if (message) problems.push({ line, text, message });
  }
  return { listed: [...listed.values()], problems };
}

function sizeKey({ network, offer }: PriceRow): string {
  return `${network} ${sizeOfOffer(offer)}`;
}

function namesBySize(rows: PriceRow[]): Map<string, Set<string>> {
  const names = new Map<string, Set<string>>();
  for (const row of rows)
    names.set(sizeKey(row), (names.get(sizeKey(row)) ?? new Set()).add(wordsOf(row.offer)));
  return names;
}

/** What an offer says besides its size. */
function wordsOf(offer: string): string {
  return offer.toLowerCase().replace(/^[\d.]+ ?[gm]b|[^\p{L}\d]/gu, "");
}

/** By its name, or else by its size where the shop and the list each have only one bundle of that size. */
function findPackage(
  packages: Package[],
  { network, written, offer }: PriceRow,
  isOnlyName: boolean,
): Result<{ old: Package | undefined; doubts: string[] }> {
  const sizeMb = sizeOfOffer(offer);
  const sameSize = packages.filter((item) => item.sizeMb === sizeMb && (sizeMb !== null || network === afa));
  const named =
    packages.find((item) => offerKey(item.offer) === offerKey(written)) ??
    sameSize.find((item) => wordsOf(item.offer) === wordsOf(offer));
  if (named) return ok({ old: named, doubts: [] });
  const [only, another] = sameSize;
  if (only && !another && isOnlyName)
    return ok({ old: only, doubts: [`"${offer}" was taken to mean your ${only.offer}.`] });
  if (another && wordsOf(offer) === "")
    return invalid("list", `Say which is meant: ${sameSize.map((item) => item.offer).join(" or ")}.`);
  if (/^[\d.,]+$/.test(offer))
    return invalid("list", 'Write the size with its unit, such as 1GB, or name its column "Size (GB)".');
  if (offer.length > maxOfferLength)
    return invalid("list", `A package's name can have at most ${maxOfferLength} characters.`);
  const isOdd = sizeMb === null && network !== afa;
  return ok({ old: undefined, doubts: isOdd ? ["Its name does not start with a size such as 1GB."] : [] });
}

/** Returns the problem, if the list has already given another amount for one of these. */
function addAmounts(item: ListedPackage, amounts: Amounts, line: number): string | undefined {
  const repeated = amountNames.filter((name) => name in amounts && name in item.amounts);
  const clash = repeated.find((name) => amounts[name] !== item.amounts[name]);
  if (clash) {
    const first = formatCedis(item.amounts[clash] ?? 0);
    return `${bundleName(item)} is listed above with another ${amountLabels[clash]}, ${first}. Remove one.`;
  }
  if (repeated.length > 0) item.doubts.push(`It is listed again on line ${line}, at the same price.`);
  Object.assign(item.amounts, amounts);
  return undefined;
}
