import type { ReactElement } from "react";
import type { BuyerOrder } from "#domain/orders/order";
import { formatCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { Confirm } from "../ui/confirm";

export function CancelDialog({ order }: { order: BuyerOrder }): ReactElement {
  return (
    <Confirm
      title="Cancel this order?"
      close={`/home/orders/${order.reference}`}
      confirmLabel="Cancel order"
      cancelLabel="Keep it"
      intent="cancel"
      danger
      movesMoney
    >
      <p className="wrap-anywhere">
        {`${order.offer} will not be sent to ${formatPhone(order.receiver)}, and ${formatCedis(order.pricePesewas)} goes back to your wallet.`}
      </p>
    </Confirm>
  );
}
