import type { ReactElement } from "react";
import type { BuyerOrder } from "#domain/orders/order";
import { formatCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { describeRefund } from "#values/refunds";
import { Confirm } from "../ui/confirm";

/** `feePesewas` is what a card payment for the order cost on top, and zero if the wallet paid. */
type Props = { order: BuyerOrder; feePesewas: number };

export function CancelDialog({ order, feePesewas }: Props): ReactElement {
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
        {`${order.offer} will not be sent to ${formatPhone(order.receiver)}. ${describeRefund(order, "goes back to")}`}
      </p>
      {feePesewas > 0 && (
        <p>{`The payment fee of ${formatCedis(feePesewas)} is kept, and is not returned.`}</p>
      )}
    </Confirm>
  );
}
