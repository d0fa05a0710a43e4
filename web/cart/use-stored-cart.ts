import { useEffect, useMemo, useSyncExternalStore } from "react";
import { cartText, keepCart, parseCart, readCart, type StoredCart, watchCart } from "./stored-cart";

/** The owner's cart on this device. Null until scripts run. */
export function useStoredCart(owner: string): StoredCart | null {
  const text = useSyncExternalStore(watchCart, cartText, () => null);
  const cart = useMemo(() => parseCart(text), [text]);
  return cart?.owner === owner ? cart : null;
}

/** Erases a cart that an earlier session left. With null, for a page of the signed out, it erases any. */
export function useCartOwner(owner: string | null): void {
  useEffect(() => {
    if (owner === null || !readCart(owner)) keepCart(null);
  }, [owner]);
}
