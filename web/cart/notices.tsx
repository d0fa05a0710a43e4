import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { plural } from "#values/text";
import type { Failure } from "../forms/failure";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Message } from "../ui/message";
import { type Bought, boughtSentence, LOT_PATH } from "./cart-view";
import type { StoredCart } from "./stored-cart";

export function BoughtNotice({ bought }: { bought: Bought }): ReactElement {
  return (
    <Message tone="success">
      {`${boughtSentence(bought)} What it bought is no longer in the cart. `}
      <Link to={LOT_PATH + bought.lot} className="underline">
        See that list
      </Link>
    </Message>
  );
}

type WaitingProps = { cart: StoredCart; failure: Failure | null; busy: boolean; onCheck: () => void };

/** Stands in for the rows until the shop has answered for them. */
export function UncheckedCart({ cart, failure, busy, onCheck }: WaitingProps): ReactElement {
  if (!failure || failure.values.intent === "pay") {
    return (
      <Message tone="info">
        {cart.unanswered ? "Asking the shop whether your payment went through…" : "Pricing your cart…"}
      </Message>
    );
  }
  const kept = `Your cart of ${plural(cart.rows.length, "row")} is kept.`;
  const unknown = "We do not know yet whether your payment went through.";
  return (
    <Card className="flex flex-col gap-3">
      {failure.values.intent === "check" ? (
        <Message tone="danger">{`${failure.message} ${cart.unanswered ? unknown : kept}`}</Message>
      ) : (
        <p className="text-sm">{kept}</p>
      )}
      <Button variant="secondary" pending={busy} onClick={onCheck}>
        {failure.values.intent === "check" ? "Check again" : "Show the cart"}
      </Button>
    </Card>
  );
}
