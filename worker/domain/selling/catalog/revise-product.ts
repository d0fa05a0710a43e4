import { newId, type Random } from "#domain/kernel";
import { toCedis } from "#values/money";
import { findNetwork } from "#values/networks";
import { parsePackages, type TypedPackage } from "#values/packages";
import { allOk, invalid, mapOk, ok, type Result } from "#values/result";
import { offerKey, sizeOfOffer } from "#values/sizes";
import { type ProductStatus, productStatuses } from "#values/statuses";
import { cleanLine, parseText } from "#values/text";
import type { Package, Product } from "./catalog";

/** What an admin asks for. Whatever is left out stays as it is. */
export interface ProductEdit {
  network?: string;
  status?: string;
  note?: string;
  /** As `chooseImage` takes it. */
  image?: string;
  /** The whole list, in order. */
  packages?: (TypedPackage & { id?: string })[];
  /** The revision that the admin was editing. If given, a later revision is not overwritten. */
  ifRevision?: number;
}

/** Returns the product as it would be after the edit, apart from its image. */
export function reviseProduct(random: Random, product: Product, edit: ProductEdit): Result<Product> {
  if (edit.network !== undefined && findNetwork(edit.network) !== product.network)
    return invalid("network", `This product is ${product.network}, and its network cannot be changed.`);
  const noteRule = { field: "note", label: "The note", maxLength: 300, optional: true };
  const fields = allOk({
    status: parseStatus(edit.status ?? product.status),
    note: parseText(edit.note ?? product.note, noteRule),
    packages: edit.packages ? revisePackages(random, product, edit.packages) : ok(product.packages),
  });
  return mapOk(fields, (revised) => ({ ...product, ...revised }));
}

function parseStatus(typed: string): Result<ProductStatus> {
  const status = productStatuses.find((name) => name === cleanLine(typed).toLowerCase());
  return status ? ok(status) : invalid("status", `The status must be ${productStatuses.join(" or ")}.`);
}

/**
 * Matches each row to an existing package, by id or else by offer. The row keeps that package's id, and also
 * its cost and on-sale switch if it omits them.
 */
function revisePackages(
  random: Random,
  product: Product,
  rows: NonNullable<ProductEdit["packages"]>,
): Result<Package[]> {
  const byId = new Map(product.packages.map((item) => [item.id, item]));
  const named = rows.map(({ id = "" }) => take(byId, id));
  const byOffer = new Map([...byId.values()].map((item) => [offerKey(item.offer), item]));
  const earlier = rows.map(({ offer }, place) => named[place] ?? take(byOffer, offerKey(cleanLine(offer))));
  const filled = rows.map((row, place) => ({
    ...row,
    cost: row.cost ?? toCedis(earlier[place]?.costPesewas ?? 0),
    onSale: row.onSale ?? earlier[place]?.isOnSale,
  }));
  return mapOk(parsePackages(filled), (list) =>
    list.map((terms, position) => ({
      ...terms,
      id: earlier[position]?.id ?? newId(random),
      productId: product.id,
      position,
      sizeMb: sizeOfOffer(terms.offer),
    })),
  );
}

function take(unclaimed: Map<string, Package>, key: string): Package | undefined {
  const found = unclaimed.get(key);
  unclaimed.delete(key);
  return found;
}
