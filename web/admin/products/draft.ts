import type { Product } from "#domain/selling/catalog";
import { imageAddress } from "#values/images";
import { plainCedis } from "#values/money";
import { type AmountName, amountNames } from "#values/packages";

export type Row = { id?: string; offer: string; onSale: boolean } & Record<AmountName, string>;

/** A product as it stands in the editor, saved or not. */
export type Draft = {
  note: string;
  /** An address, a data URL, or empty. */
  image: string;
  rows: Row[];
  /** The package that is being typed and has not been added yet. */
  next: Row;
};

export const BLANK_ROW: Row = {
  offer: "",
  priceCustomer: "",
  priceAgent: "",
  priceSAg: "",
  cost: "",
  onSale: true,
};

export function draftOf(product: Product | undefined): Draft {
  const rows = product?.packages.map((item) => ({
    id: item.id,
    offer: item.offer,
    priceCustomer: plainCedis(item.priceCustomerPesewas),
    priceAgent: plainCedis(item.priceAgentPesewas),
    priceSAg: plainCedis(item.priceSuperAgentPesewas),
    cost: item.costPesewas > 0 ? plainCedis(item.costPesewas) : "",
    onSale: item.isOnSale,
  }));
  const image = imageAddress(product?.imageId ?? null) ?? "";
  return { note: product?.note ?? "", image, rows: rows ?? [], next: BLANK_ROW };
}

/** A package that was typed but not added is saved too, so that it is not lost. */
export function rowsToSave({ rows, next }: Draft): Row[] {
  const isTyped = [next.offer, ...amountNames.map((name) => next[name])].some((text) => text.trim() !== "");
  return isTyped ? [...rows, next] : rows;
}
