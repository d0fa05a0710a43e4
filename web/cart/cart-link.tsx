import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { useShopper } from "../layout/use-shopper";
import { useStoredCart } from "./use-stored-cart";

export function CartLink(): ReactElement {
  const count = useStoredCart(useShopper().cartOwner)?.rows.length;
  return (
    <Link
      to="/home/cart"
      discover="none"
      aria-live="polite"
      className="link flex min-h-11 items-center text-sm"
    >
      {count ? `Cart (${count})` : "Cart and lists"}
    </Link>
  );
}
