import { useState } from "react";
import type { Product } from "#domain/selling/catalog";
import { type Draft, draftOf } from "./draft";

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
  const [formKey, setRound] = useState(0);
  const discard = (): void => {
    setEdits(null);
    setRound(formKey + 1);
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
