import { newId, type Shop } from "#domain/kernel";
import { blankProduct, type Package, type Product, withNewSize } from "#domain/selling/catalog";
import { bundleName, type Network, networks } from "#values/networks";
import {
  type AmountName,
  amountColumns,
  amountLabels,
  amountNames,
  byAmount,
  maxPackages,
} from "#values/packages";
import { sizeOfOffer } from "#values/sizes";
import { priceDoubts } from "./doubts";
import type { ListedPackage } from "./match-rows";
import type { LineNote } from "./price-row";

/** A package that the list adds or reprices. Amounts are in pesewas. */
export interface PriceChange {
  network: Network;
  offer: string;
  /** Null for a new package. */
  before: Record<AmountName, number> | null;
  after: Record<AmountName, number>;
  doubts: string[];
}

export interface Plan {
  /** The products that change, as they will be. */
  products: Product[];
  changes: PriceChange[];
  /** How many listed packages have these prices already. */
  unchanged: number;
  problems: LineNote[];
  skipped: LineNote[];
}

/** What the list would do to the catalog. It never removes a package, or changes an amount that it does not give. */
export function planChanges(shop: Shop, catalog: Product[], listed: ListedPackage[]): Plan {
  const plan: Plan = { products: [], changes: [], unchanged: 0, problems: [], skipped: [] };
  for (const network of networks) {
    const product = catalog.find((one) => one.network === network) ?? blankProduct(shop, network);
    let { packages } = product;
    const changed: [ListedPackage, Package][] = [];
    for (const entry of listed.filter((one) => one.network === network)) {
      const { line, text, old } = entry;
      const item = old ? repriced(old, entry) : newPackage(shop, product, entry);
      if (!item) {
        const message = `The shop has no ${bundleName(entry)}, and a cost alone does not add it.`;
        plan.skipped.push({ line, text, message });
      } else if (old && amountNames.every((name) => old[amountColumns[name]] === item[amountColumns[name]]))
        plan.unchanged++;
      else if (!old && packages.length >= maxPackages)
        plan.problems.push({ line, text, message: `${network} can have at most ${maxPackages} packages.` });
      else {
        packages = old ? packages.map((one) => (one === old ? item : one)) : withNewSize(packages, item);
        changed.push([entry, item]);
      }
    }
    if (changed.length === 0) continue;
    plan.products.push({ ...product, packages: packages.map((item, position) => ({ ...item, position })) });
    plan.changes.push(...changed.map(([entry, item]) => toChange(entry, item, packages)));
  }
  return plan;
}

function repriced(old: Package, { amounts }: ListedPackage): Package {
  const item = { ...old };
  for (const name of amountNames) item[amountColumns[name]] = amounts[name] ?? old[amountColumns[name]];
  return item;
}

/** A level with no price in the list pays the next dearer level's, or else the dearest that is given. */
function newPackage(shop: Shop, product: Product, { offer, amounts }: ListedPackage): Package | undefined {
  const priceCustomerPesewas = amounts.priceCustomer ?? amounts.priceAgent ?? amounts.priceSAg;
  if (priceCustomerPesewas === undefined) return undefined;
  const priceAgentPesewas = amounts.priceAgent ?? priceCustomerPesewas;
  return {
    id: newId(shop.random),
    productId: product.id,
    position: 0,
    offer,
    sizeMb: sizeOfOffer(offer),
    priceCustomerPesewas,
    priceAgentPesewas,
    priceSuperAgentPesewas: amounts.priceSAg ?? priceAgentPesewas,
    costPesewas: amounts.cost ?? 0,
    isOnSale: true,
  };
}

function toChange(
  { network, old, amounts, doubts }: ListedPackage,
  item: Package,
  all: Package[],
): PriceChange {
  const amountsOf = (one: Package) => byAmount((name) => one[amountColumns[name]]);
  // Falling back on a dearer price loses nothing. Selling to customers at an agent's price does.
  const isCopied = !old && amounts.priceCustomer === undefined;
  const copied = `The list gives no ${amountLabels.priceCustomer}, so customers would pay what agents do.`;
  return {
    network,
    offer: item.offer,
    before: old ? amountsOf(old) : null,
    after: amountsOf(item),
    doubts: [...doubts, ...(isCopied ? [copied] : []), ...priceDoubts(old, item, all)],
  };
}
