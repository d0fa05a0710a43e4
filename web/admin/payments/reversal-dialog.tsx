import type { ReactElement } from "react";
import type { PaymentDetails } from "#domain/selling/checkout";
import { isGuests } from "#values/guests";
import { formatCedis, parseCedis, plainCedis } from "#values/money";
import { Confirm } from "../../ui/confirm";
import { Facts, MoneyFact } from "../../ui/facts";
import { AmountField } from "../../ui/field";
import { Message } from "../../ui/message";

type Props = Pick<PaymentDetails, "payment" | "due"> & { close: string };

/** Without `due`, Paystack has listed no refund, and the admin enters the total. */
export function ReversalDialog({ payment, due, close }: Props): ReactElement {
  const isGuest = isGuests(payment);
  const source = isGuest
    ? "what this guest is still owed, if anything"
    : `the wallet of ${payment.username}, which holds ${formatCedis(payment.balancePesewas)}`;
  return (
    <Confirm
      close={close}
      intent="reverse"
      title="Book a reversal"
      confirmLabel="Book reversal"
      fields={["amount"]}
      movesMoney
      danger
    >
      {due ? (
        <>
          <p className="text-sm text-muted">
            {`Paystack has sent ${due.refund} back to the payer. `}
            {due.refund !== formatCedis(due.pesewas) &&
              `${formatCedis(due.pesewas)} of the credit is left to book for it. `}
            {`Booking sends no money. It takes the amount from ${source}, and the rest is a loss.`}
          </p>
          <AmountField name="amount" label="Amount" value={plainCedis(due.pesewas)} readOnly />
          {due.feePesewas > 0 && (
            <Message tone="warning">{`${formatCedis(due.feePesewas)} of this is the payment fee, which ${isGuest ? "the guest was never owed" : "was never kept in the wallet"}.`}</Message>
          )}
          {due.rejectsOrder && (
            <Message tone="info">
              Nobody has taken the order, so it is rejected first, and its price goes towards the reversal.
            </Message>
          )}
          <Facts boxed>
            <MoneyFact
              label={isGuest ? "From what is owed" : "From the wallet"}
              pesewas={due.takenBackPesewas}
            />
            <MoneyFact label="As a loss" pesewas={due.lostPesewas} />
          </Facts>
          {due.mayRecover && (
            <p className="text-sm text-muted">
              The order stays as it is. If it is cancelled or refunded later, its price repays the loss first.
            </p>
          )}
        </>
      ) : (
        <>
          <p className="text-sm text-muted">
            {`Paystack calls this payment reversed, and lists no refund. Enter all that its dashboard shows as sent back, earlier refunds included. What is not yet booked is taken from ${source}, and the rest is a loss.`}
          </p>
          <AmountField
            name="amount"
            label={
              payment.chargedCurrency === "GHS"
                ? "Amount sent back"
                : `Amount sent back, in ${payment.chargedCurrency}`
            }
            hint={`${formatCedis(payment.creditedPesewas)} was credited, including a fee of ${formatCedis(payment.keptFeePesewas)}. ${formatCedis(payment.reversedPesewas)} is booked so far.`}
            check={parseCedis}
            required
          />
        </>
      )}
    </Confirm>
  );
}
