import { useLocation, useNavigation, useSubmit } from "@remix-run/react";
import { useCallback, useEffect, useRef, useState } from "react";
import { type Failure, isFailure } from "../failure";
import { useHasArrived } from "../router-state";
import { useShopper } from "../shop/use-shopper";
import { useAnswer } from "../ui/use-answer";
import { type CartView, packRows, toCartRows } from "./cart-view";
import { type CartRow, keepCart, readCart, type StoredCart } from "./stored-cart";
import { useStoredCart } from "./use-stored-cart";

export type Cart = {
  view: CartView | null;
  stored: StoredCart | null;
  failure: Failure | null;
  busy: boolean;
  /** Has the shop price these rows in place of the present ones. */
  change: (rows: CartRow[]) => void;
  /** Notes on the device that a payment is on its way, in case its answer never comes. */
  beginPayment: () => void;
};

/** Keeps the cart that the shop has priced and the one on the device the same. */
export function useCart(): Cart {
  const owner = useShopper().cartOwner;
  const stored = useStoredCart(owner);
  const answer = useAnswer<CartView>();
  const busy = useNavigation().state !== "idle";
  const [location, hasArrived] = [useLocation(), useHasArrived()];
  const submit = useSubmit();
  const [latest, setLatest] = useState<CartView | null>(null);
  const [emptied, setEmptied] = useState<CartView | null>(null);
  if (answer && !isFailure(answer) && answer !== latest) setLatest(answer);
  const view = latest === emptied ? null : latest;

  const check = useCallback(
    (key: string, rows: CartRow[]) =>
      submit(
        { intent: "check", key, rows: packRows(rows) },
        { method: "post", encType: "multipart/form-data", replace: true, preventScrollReset: true },
      ),
    [submit],
  );

  /** The device's rows as they were last priced, or sent to be. Any others need a check. */
  const seen = useRef<string | null>(null);
  const taken = useRef<CartView | null>(null);
  // It also runs when `stored` changes, since another tab may add to the cart or pay for it.
  useEffect(() => {
    if (busy || !hasArrived()) return;
    if (latest && taken.current !== latest) {
      taken.current = latest;
      const kept = readCart(owner);
      const rows = toCartRows(latest.rows);
      if (kept && kept.key !== latest.askedKey && kept.key !== latest.key) {
        // The list was sent without the device's rows, so it joins them.
        const joined = [...kept.rows, ...rows];
        seen.current = packRows(kept.rows);
        if (kept.unanswered) keepCart({ ...kept, rows: joined });
        else check(kept.key, joined);
        return;
      }
      const addedSince = kept?.unanswered ? kept.rows.slice(kept.unanswered.count) : [];
      const isKept = keepCart({ owner, key: latest.key, rows: [...rows, ...addedSince] });
      seen.current = isKept ? packRows(rows) : kept && packRows(kept.rows);
    }
    const kept = readCart(owner);
    const packed = kept && packRows(kept.rows);
    if (packed === seen.current || kept?.unanswered) return;
    seen.current = packed;
    if (kept) check(kept.key, kept.rows);
    else setEmptied(latest);
  }, [busy, location, hasArrived, latest, stored, owner, check]);

  return {
    view,
    stored,
    failure: isFailure(answer) ? answer : null,
    busy,
    change(rows) {
      if (view && rows.length > 0) return check(view.key, rows);
      keepCart(null);
      setEmptied(latest);
    },
    beginPayment() {
      const kept = readCart(owner);
      if (view && kept?.key === view.key)
        keepCart({ ...kept, unanswered: { count: view.rows.length, totalPesewas: view.totalPesewas } });
    },
  };
}
