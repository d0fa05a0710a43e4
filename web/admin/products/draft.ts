import { useState } from "react";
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

function draftOf(product: Product | undefined): Draft {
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

type Editing = {
  draft: Draft;
  /** The product that the edits started from. */
  base: Product | undefined;
  isDirty: boolean;
  /** Someone else has saved the product since the edits began. */
  hasConflict: boolean;
  /** Increases each time that the draft is discarded, which resets the form. */
  formKey: number;
  change(fields: Partial<Draft>): void;
  discard(): void;
  /** Lets the next save replace the other admin's version. */
  keepMine(): void;
};

/** Follows the live product until the first edit, and again once the edits are discarded. */
export function useDraft(product: Product | undefined): Editing {
  const [edits, setEdits] = useState<{ draft: Draft; base: Product | undefined } | null>(null);
  const [formKey, setFormKey] = useState(0);
  const discard = (): void => {
    setEdits(null);
    setFormKey(formKey + 1);
  };

  const { draft, base } = edits ?? { draft: draftOf(product), base: product };
  return {
    draft,
    base,
    formKey,
    isDirty: JSON.stringify(draft) !== JSON.stringify(draftOf(base)),
    hasConflict: base?.revision !== product?.revision,
    change: (fields) =>
      setEdits((now) => ({ base: now ? now.base : base, draft: { ...(now?.draft ?? draft), ...fields } })),
    discard,
    keepMine: () => setEdits({ draft, base: product }),
  };
}
