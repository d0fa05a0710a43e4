import { useLocation, useNavigation, useSubmit } from "@remix-run/react";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { type Failure, isFailure } from "../forms/failure";
import { useAnswer } from "../forms/use-answer";
import { useShopper } from "../layout/use-shopper";
import { useHasArrived } from "../remix-internals/router-state";
import { type CartView, holdsRows, packRows, toCartRows } from "./cart-view";
import { type CartChanges, keepCart, readCart, type StoredCart } from "./stored-cart";
import { useCartOwner, useStoredCart } from "./use-stored-cart";

export type Cart = {
  stored: StoredCart | null;
  /** The priced rows to show. Null when there is no cart, and until the shop has answered for it. */
  view: CartView | null;
  bought: CartView["bought"];
  failure: Failure | null;
  /** The shop is at work, or `view` is behind the device's rows. */
  busy: boolean;
  /** The shop knows nothing so far of a payment that got no answer. */
  isInDoubt: boolean;
  /** Stores the changes, if any, and asks the shop about the cart. */
  update: (changes?: CartChanges) => void;
  /** Keeps `view` on the screen until the payment has an outcome. */
  beginPayment: () => void;
};

/** The device holds the cart. This has the shop price it, and say whether it is paid, whenever it changes. */
export function useCart(): Cart {
  const { cartOwner: owner, balancePesewas } = useShopper();
  useCartOwner(owner);
  const stored = useStoredCart(owner);
  const { answer, priced, bought, failure } = useShopAnswers();
  const isTaken = useTakeList(owner, priced);
  const isIdle = useNavigation().state === "idle";
  const [location, hasArrived] = [useLocation(), useHasArrived()];
  const submit = useSubmit();
  const [paidFrom, setPaidFrom] = useState<{ answer: unknown; location: unknown }>();

  /** An unanswered payment that arrives late changes the balance, so each new balance is a reason to ask. */
  const askedAtBalance = useRef<number | null>(null);
  const check = useCallback(
    ({ key, rows, unanswered, pasted }: StoredCart) => {
      askedAtBalance.current = unanswered ? balancePesewas : null;
      submit(
        { intent: "check", key, rows: packRows(rows), ...(pasted && { stay: "on" }) },
        { method: "post", encType: "multipart/form-data", replace: true, preventScrollReset: true },
      );
    },
    [submit, balancePesewas],
  );

  // It also runs when `stored` changes, since another tab may add to the cart or pay for it.
  useEffect(() => {
    const cart = readCart(owner);
    if (!cart || !isIdle || !hasArrived()) return;
    // A failure stays on the screen until the user acts, but a payment's is answered by asking.
    if (failure && failure.values.intent !== "pay") return;
    if (!isPricing(priced, cart) || (cart.unanswered && askedAtBalance.current !== balancePesewas))
      check(cart);
  }, [isIdle, location, hasArrived, priced, failure, stored, owner, balancePesewas, check]);

  const isCurrent = useMemo(() => (stored ? isPricing(priced, stored) : !isTaken), [priced, stored, isTaken]);
  const isPaying = paidFrom?.answer === answer && paidFrom?.location === location;
  const isBeingRepriced = priced?.key === stored?.key && !failure;
  return {
    stored,
    view: (isCurrent || isPaying || isBeingRepriced) && priced?.rows.length ? priced : null,
    bought,
    failure,
    busy: !isIdle || (stored !== null && !isCurrent && !failure),
    isInDoubt: Boolean(stored?.unanswered) && !isPaying,
    update(changes) {
      const cart = readCart(owner);
      if (cart) keepCart({ ...cart, ...changes });
      const kept = readCart(owner);
      if (kept) check(kept);
    },
    beginPayment: () => setPaidFrom({ answer, location }),
  };
}

type Answers = Pick<Cart, "bought" | "failure"> & { answer: unknown; priced: CartView | null };

/** A refused list keeps the last prices. After any other failure the cart's state is unknown. */
function useShopAnswers(): Answers {
  const answer = useAnswer<CartView>();
  const [held, setHeld] = useState<Answers>({ answer: undefined, priced: null, bought: null, failure: null });
  if (answer === undefined || answer === held.answer) return held;
  const next = isFailure(answer)
    ? { ...held, answer, failure: answer, priced: answer.values.intent === "add" ? held.priced : null }
    : { answer, failure: null, priced: answer, bought: answer.bought ?? held.bought };
  setHeld(next);
  return next;
}

/**
 * Stores a list that the shop read without the device's rows: one from the buy screen, or one sent before
 * scripts ran. It becomes the cart, or else waits beside the cart. False until `priced` has been seen to.
 */
function useTakeList(owner: string, priced: CartView | null): boolean {
  const [arrivedWith] = useState(priced);
  const [taken, setTaken] = useState<CartView | null>(null);
  const isNewList = priced !== null && (priced === arrivedWith || priced.askedKey === "");
  const isTaken = !isNewList || taken === priced;
  useEffect(() => {
    if (!priced || isTaken) return;
    const cart = readCart(owner);
    const rows = toCartRows(priced.rows);
    if (!cart) keepCart({ owner, key: priced.key, rows, leftOut: priced.leftOut });
    else if (!isPricing(priced, cart)) keepCart({ ...cart, pasted: rows, pastedLeftOut: priced.leftOut });
    setTaken(priced);
  }, [owner, priced, isTaken]);
  return isTaken;
}

function isPricing(view: CartView | null, cart: StoredCart): boolean {
  return view !== null && holdsRows(cart, view.key, packRows(view.rows));
}
