import { useLocation, useNavigation } from "@remix-run/react";
import { useCallback, useState } from "react";
import type { Product } from "#domain/catalog/catalog";
import { isRedirected, useEachRouterState } from "../../router-state";
import { type Draft, draftOf } from "./draft";

type Editing = {
  draft: Draft;
  /** The product that the edits started from. */
  base: Product | undefined;
  isDirty: boolean;
  /** Someone else has saved since the edits began. */
  isOvertaken: boolean;
  /** Goes up each time that the draft starts afresh. */
  round: number;
  change(fields: Partial<Draft>): void;
  discard(): void;
  /** Lets the next save replace the other admin's version. */
  keepMine(): void;
};

/** Follows the live product until the first edit, and again once the edits are saved. */
export function useDraft(product: Product | undefined): Editing {
  const [edits, setEdits] = useState<{ draft: Draft; base: Product | undefined } | null>(null);
  const [round, setRound] = useState(0);
  const discard = (): void => {
    setEdits(null);
    setRound(round + 1);
  };

  // A save that succeeds redirects, and a refused one does not.
  const [savedFromKey, setSavedFromKey] = useState<string | null>(null);
  useEachRouterState(
    useCallback(({ navigation, location }) => {
      if (navigation.formData?.get("intent") === "save" && isRedirected(navigation))
        setSavedFromKey(location.key);
    }, []),
  );
  const [{ state }, { key }] = [useNavigation(), useLocation()];
  if (savedFromKey !== null && savedFromKey !== key) {
    setSavedFromKey(null);
    discard();
  }

  const { draft, base } = edits ?? { draft: draftOf(product), base: product };
  return {
    draft,
    base,
    round,
    isDirty: JSON.stringify(draft) !== JSON.stringify(draftOf(base)),
    isOvertaken: state === "idle" && base?.revision !== product?.revision,
    change: (fields) =>
      setEdits((now) => ({ base: now ? now.base : base, draft: { ...(now?.draft ?? draft), ...fields } })),
    discard,
    keepMine: () => setEdits({ draft, base: product }),
  };
}
