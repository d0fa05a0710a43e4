import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { bundleName } from "#values/networks";
import { formatPhone } from "#values/phone";
import { OrderStatus } from "../orders/order-status";
import { ButtonLink } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { DateFact, Fact, Facts, MoneyFact } from "../ui/facts";
import { Message } from "../ui/message";
import { buyPath } from "./network-look";
import type { EarlierPurchase } from "./purchase.server";

/** Replaces the buy dialog once its idempotency key has bought an order. */
export function AlreadyPlaced({ order }: { order: NonNullable<EarlierPurchase["order"]> }): ReactElement {
  return (
    <Dialog title="Order placed" close="/home">
      <div className="flex flex-col gap-3">
        <Message tone="success">This order was placed. There is nothing more to pay.</Message>
        <Facts boxed>
          <Fact label="Receiver">{formatPhone(order.receiver)}</Fact>
          <Fact label="Bundle">{bundleName(order)}</Fact>
          <MoneyFact label="Price" pesewas={order.pricePesewas} />
          <Fact label="Status">
            <OrderStatus order={order} />
          </Fact>
          <Fact label="Reference">{order.reference}</Fact>
          <DateFact label="Date" at={order.createdAt} />
        </Facts>
        <div className="mt-1 flex gap-3">
          <ButtonLink to={buyPath(order.network)} variant="secondary" replace preventScrollReset>
            New order
          </ButtonLink>
          <ButtonLink to={`/home/orders/${order.reference}`} className="flex-1" replace>
            View receipt
          </ButtonLink>
        </div>
      </div>
    </Dialog>
  );
}

/** Shown above a purchase for which the buyer has already opened a checkout. */
export function StartedCheckout({ checkout }: Pick<EarlierPurchase, "checkout">): ReactElement | null {
  if (!checkout) return null;
  return (
    <Message tone="warning" className="mb-3">
      {checkout.isOpen
        ? "You have started to pay for this by mobile money or card. If you approved it, do not pay again. "
        : "Your payment for this by mobile money or card placed no order. "}
      <Link to={`/home/payments/${checkout.reference}`} className="underline">
        See that payment
      </Link>
    </Message>
  );
}
