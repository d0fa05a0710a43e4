import { useNavigate } from "@remix-run/react";
import { type ReactElement, useState } from "react";
import type { Quote } from "#domain/selling/orders";
import { useShopper } from "../layout/use-shopper";
import { Button } from "../ui/button";
import { Message } from "../ui/message";
import { useHydrated } from "../ui/use-hydrated";
import { addToCart } from "./stored-cart";

/** Takes its room before scripts arrive: appearing later would move the pay buttons under the buyer's finger. */
export function AddToCart({ quote: { network, offer, receiver } }: { quote: Quote }): ReactElement {
  const { cartOwner } = useShopper();
  const navigate = useNavigate();
  const isHydrated = useHydrated();
  const [isAdded, setIsAdded] = useState<boolean>();

  function add(): void {
    const added = addToCart(cartOwner, { network, offer, receiver });
    setIsAdded(added);
    if (added) navigate("/home", { replace: true, preventScrollReset: true });
  }

  if (isAdded === false)
    return <Message tone="warning">The cart is full. Pay for it, or empty it, first.</Message>;
  return (
    <Button
      variant="secondary"
      size="small"
      className="noscript:hidden"
      disabled={!isHydrated}
      pending={isAdded}
      onClick={add}
    >
      Add to cart
    </Button>
  );
}
