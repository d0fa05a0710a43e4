import { type Buyer, findOffer, type Product } from "#domain/selling/catalog";
import { afa, bundleName, findNetwork } from "#values/networks";
import { parsePhone } from "#values/phone";
import { allOk, invalid, mapOk, ok, type Result } from "#values/result";
import { parseSlug, suggestSlug } from "#values/store-links";
import { parseMargin, parseStorePrice, type TypedMargin } from "#values/store-prices";
import { cleanLine, parseText } from "#values/text";
import { pricePackage } from "./pricing";
import type { Store } from "./store";
import type { PackageAmounts } from "./tables";

const maxStoreNameLength = 60;
/** The notice is part of a page that a guest may load on their last megabyte. */
const maxStoreNoticeLength = 300;

interface TypedPrice {
  network: string;
  offer: string;
  /** In cedis. */
  price: string | number;
}

/** What an agent asks for. Whatever is left out stays as it is. */
export interface StoreEdit {
  name?: string;
  /** If it is empty, or left out of a new store, the link is made from the name. */
  slug?: string;
  /** A data URL, the address of the logo that it has, or empty for none. */
  logo?: string;
  whatsapp?: string;
  notice?: string;
  isOpen?: boolean;
  margin?: TypedMargin | null;
  /** All the prices that she sets one by one. A bundle that is not on sale keeps the one that it has. */
  prices?: readonly TypedPrice[];
  /** The revision that she was editing, or 0 for no store. If given, a later revision is not overwritten. */
  ifRevision?: number;
}

interface Terms {
  agent: Buyer;
  catalog: Product[];
  maxMarkupPercent: number;
}

/** Returns the store as it would be after the edit, apart from its logo. */
export function reviseStore(store: Store, edit: StoreEdit, terms: Terms): Result<Store> {
  const name = edit.name ?? store.name;
  const whatsapp = edit.whatsapp ?? store.whatsapp;
  const noticeRule = { field: "notice", label: "The notice", maxLength: maxStoreNoticeLength };
  const fields = allOk({
    name: parseText(name, { field: "name", label: "The store's name", maxLength: maxStoreNameLength }),
    slug:
      edit.slug === undefined && store.slug
        ? ok(store.slug)
        : parseSlug(cleanLine(edit.slug ?? "") || suggestSlug(name)),
    whatsapp: cleanLine(whatsapp) === "" ? ok("") : parsePhone(whatsapp, "whatsapp"),
    notice: parseText(edit.notice ?? store.notice, { ...noticeRule, optional: true, multiline: true }),
    isOpen: ok(edit.isOpen ?? store.isOpen),
    margin: edit.margin
      ? parseMargin(edit.margin, terms.maxMarkupPercent)
      : ok(edit.margin === null ? null : store.margin),
    prices: edit.prices ? revisePrices(store, edit.prices, terms) : ok(store.prices),
  });
  return mapOk(fields, (revised) => ({ ...store, ...revised }));
}

function revisePrices(store: Store, rows: readonly TypedPrice[], terms: Terms): Result<PackageAmounts> {
  // She may price a network while it is out of stock.
  const catalog = terms.catalog.map((product): Product => ({ ...product, status: "available" }));
  const prices: PackageAmounts = {};
  for (const [place, row] of rows.entries()) {
    const field = `prices.${place}`;
    if (findNetwork(row.network) === afa) return invalid(field, "A store cannot sell AFA registrations.");
    const found = findOffer(catalog, row);
    if (!found.ok) return { ...found, field };
    const { product, package: item } = found.value;
    const bundle = bundleName({ network: product.network, offer: item.offer });
    const price = parseStorePrice(row.price, pricePackage({ ...store, ...terms }, terms.agent, item));
    if (!price.ok) return invalid(field, `${bundle}: ${price.message}`);
    if ((prices[item.id] ?? price.value) !== price.value)
      return invalid(field, `${bundle} has two different prices.`);
    prices[item.id] = price.value;
  }
  for (const { id, isOnSale } of catalog.flatMap((product) => product.packages)) {
    const kept = store.prices[id];
    if (!isOnSale && kept !== undefined) prices[id] = kept;
  }
  return ok(prices);
}
