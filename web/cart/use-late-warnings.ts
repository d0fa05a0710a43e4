import { useEffect, useState } from "react";
import { maxRechecks, recheckMs } from "#values/number-check";
import { type CartView, type CartWarnings, packRows } from "./cart-view";

/**
 * The view, with the warnings about new numbers that came after it was priced. They are fetched outside the
 * router, because pricing the cart again would hold up Pay and close a row's editor.
 */
export function useLateWarnings(priced: CartView | null): CartView | null {
  const [late, setLate] = useState<{ priced: CartView; view: CartView; count: number }>();
  const { view, count } = late?.priced === priced ? late : { view: priced, count: 0 };

  useEffect(() => {
    if (!priced || !view?.isCheckingNumbers) return;
    const stop = new AbortController();
    const timer = setTimeout(async () => {
      const found = await fetchWarnings(view, stop.signal);
      if (stop.signal.aborted) return;
      const rows = view.rows.map((row, place) => ({ ...row, ...found?.rows[place] }));
      const isCheckingNumbers = Boolean(found?.isCheckingNumbers) && count < maxRechecks;
      setLate({ priced, view: { ...view, ...found, rows, isCheckingNumbers }, count: count + 1 });
    }, recheckMs);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [priced, view, count]);

  return view;
}

/** Null if the shop does not answer. The cart can be paid for all the same. */
function fetchWarnings({ rows }: CartView, signal: AbortSignal): Promise<CartWarnings | null> {
  const body = new FormData();
  body.set("rows", packRows(rows));
  return fetch("/home/cart/warnings", { method: "POST", body, redirect: "error", signal })
    .then((response) => (response.ok ? (response.json() as Promise<CartWarnings>) : null))
    .catch(() => null);
}
