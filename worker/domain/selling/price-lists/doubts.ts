import type { Package } from "#domain/selling/catalog";
import { plainCedis } from "#values/money";
import { amountColumns, amountLabels, amountNames, costWarning } from "#values/packages";

/** Weekly changes are a few percent. A quarter catches a wrong digit, line or network. */
const bigChange = 0.25;
/** A small bundle costs more for each GB than a large one, but not this many times more. */
const oddRate = 3;

/** Why a package's new prices deserve a second look. `others` are its network's packages, as they will be. */
export function priceDoubts(old: Package | undefined, item: Package, others: Package[]): string[] {
  const cedis = Object.fromEntries(amountNames.map((name) => [name, plainCedis(item[amountColumns[name]])]));
  return [
    costWarning({ offer: item.offer, ...cedis }),
    ...(old ? jumps(old, item) : [rateDoubt(item, others)]),
    item.priceAgentPesewas > item.priceCustomerPesewas && "Agents would pay more than customers.",
    item.priceSuperAgentPesewas > item.priceAgentPesewas && "Super agents would pay more than agents.",
    !item.isOnSale && "It is switched off, and stays off.",
  ].filter((doubt) => typeof doubt === "string");
}

function jumps(old: Package, item: Package): string[] {
  return amountNames.flatMap((name) => {
    const [from, to] = [old[amountColumns[name]], item[amountColumns[name]]];
    if (from === 0 || Math.abs(to - from) < from * bigChange) return [];
    const percent = Math.round((Math.abs(to - from) / from) * 100);
    return `${amountLabels[name]} goes ${to > from ? "up" : "down"} by ${percent}%.`;
  });
}

/** A new size has no old price to compare with, so it is compared with the middle price of a GB. */
function rateDoubt(item: Package, others: Package[]): string | false {
  const rateOf = ({ sizeMb, priceCustomerPesewas }: Package) =>
    sizeMb ? [priceCustomerPesewas / sizeMb] : [];
  const rates = others.flatMap(rateOf).sort((a, b) => a - b);
  const [usual, [own]] = [rates[Math.floor(rates.length / 2)], rateOf(item)];
  if (!usual || !own || (own < usual * oddRate && own > usual / oddRate)) return false;
  return `For each GB it is far ${own > usual ? "dearer" : "cheaper"} than the other sizes.`;
}
