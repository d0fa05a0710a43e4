import type { ReactElement } from "react";
import type { ShownPayment } from "#domain/selling/checkout";
import type { BuyerOrder } from "#domain/selling/orders";
import { formatCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { describeRefund } from "#values/refunds";
import { Confirm } from "../ui/confirm";

type Props = { order: BuyerOrder; payment: ShownPayment | null };

export function CancelDialog({ order, payment }: Props): ReactElement {
  // Paystack may have sent some of the fee back already.
  const feePesewas = payment
    ? Math.min(payment.feePesewas, payment.totalPesewas - payment.reversedPesewas)
    : 0;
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
