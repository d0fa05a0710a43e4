import { commit, hashToken, type Shop, withRetries } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import {
  catalogEditWrites,
  catalogQuery,
  type Product,
  productNews,
  toCatalog,
} from "#domain/selling/catalog";
import { findNetwork } from "#values/networks";
import { amountNames } from "#values/packages";
import { invalid, mapOk, ok, type Result, refuse } from "#values/result";
import { matchRows } from "./match-rows";
import { type Plan, planChanges } from "./plan";
import type { LineNote } from "./price-row";
import { readPrices } from "./read-prices";

export interface PriceList {
  list: string;
  /** For the lines that no heading gives a network. */
  network?: string;
  /** For the prices that no heading gives a level, as in `amountNames`. They are the customers' by default. */
  level?: string;
}

export interface PriceListPreview extends Omit<Plan, "products"> {
  /** How many packages of the listed networks the list leaves out. They stay as they are. */
  unlisted: number;
  /** Stands for these changes to these revisions of the products. */
  version: string;
}

const noPrices = invalid(
  "list",
  'No prices were found. Write a network on one line, then a line for each size, such as "1GB - 4.50".',
);
const hasProblems = invalid("list", "Nothing was saved. Correct or remove the lines that are named below.");
const stalePreview = refuse(
  "product_changed",
  "Nothing was saved, because the shop's prices changed after this preview. Check the new one below, then save.",
);

export async function previewPriceList(
  shop: Shop,
  admin: User,
  list: PriceList,
): Promise<Result<PriceListPreview>> {
  if (!isAdmin(admin)) return adminsOnly;
  return mapOk(review(shop, toCatalog(await catalogQuery(shop.db)), list), ({ preview }) => preview);
}

/** Saves every change of the preview that had this version, or none. A repeat finds nothing left to change. */
export async function savePriceList(
  shop: Shop,
  admin: User,
  list: PriceList,
  version: string,
): Promise<Result<PriceListPreview>> {
  if (!isAdmin(admin)) return adminsOnly;
  return withRetries(shop, async () => {
    const catalog = toCatalog(await catalogQuery(shop.db));
    const reviewed = review(shop, catalog, list);
    if (!reviewed.ok) return reviewed;
    const { preview, products } = reviewed.value;
    if (preview.problems.length > 0) return hasProblems;
    if (products.length > 0 && preview.version !== version) return stalePreview;
    const writes = catalogEditWrites(shop, admin, catalog, products, "from a price list");
    const { saved } = await commit(shop.db, writes, { saved: catalogQuery(shop.db) });
    // A repeat tells the pages too, since the first attempt may have committed and lost its reply.
    await shop.live.tellEveryone(productNews.of(toCatalog(saved)));
    return ok(preview);
  });
}

function review(
  shop: Shop,
  catalog: Product[],
  { list, network = "", level }: PriceList,
): Result<{ preview: PriceListPreview; products: Product[] }> {
  const levels = [amountNames.find((name) => name === level) ?? "priceCustomer"];
  const read = readPrices(list, { network: findNetwork(network), levels });
  if (!read.ok) return read;
  if (read.value.rows.length + read.value.problems.length === 0) return noPrices;
  const { listed, problems } = matchRows(catalog, read.value.rows);
  const { products, ...plan } = planChanges(shop, catalog, listed);
  const unlisted = catalog
    .filter((product) => listed.some((item) => item.network === product.network))
    .flatMap(({ packages }) => packages.filter((item) => !listed.some(({ old }) => old === item)));
  const preview = {
    ...plan,
    problems: inOrder(read.value.problems, problems, plan.problems),
    skipped: inOrder(read.value.skipped, plan.skipped),
    unlisted: unlisted.length,
    version: hashToken(JSON.stringify([products.map(({ revision }) => revision), plan.changes])),
  };
  return ok({ preview, products });
}

function inOrder(...notes: LineNote[][]): LineNote[] {
  return notes.flat().sort((a, b) => a.line - b.line);
}
