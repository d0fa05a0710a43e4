import { useEffect, useMemo, useSyncExternalStore } from "react";
import { takeSignedOutCookie } from "./signed-out-cookie";
import { cartText, keepCart, parseCart, readCart, type StoredCart, watchCart } from "./stored-cart";

/** The owner's cart on this device. Null until scripts run. */
export function useStoredCart(owner: string): StoredCart | null {
  const text = useSyncExternalStore(watchCart, cartText, () => null);
  const cart = useMemo(() => parseCart(text), [text]);
  return cart?.owner === owner ? cart : null;
}

/** Erases the cart after a sign-out, or when it is another user's. A page of the signed out passes null. */
export function useCartOwner(owner: string | null): void {
  useEffect(() => {
    if (takeSignedOutCookie() || (owner !== null && !readCart(owner))) keepCart(null);
  }, [owner]);
}
