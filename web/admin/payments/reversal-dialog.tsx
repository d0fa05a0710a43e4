import { type ReactElement, useState } from "react";
import type { PaymentDetails } from "#domain/selling/checkout";
import { isGuests } from "#values/guests";
import { formatCedis, parseCedis, plainCedis } from "#values/money";
import { debtChoiceLabel } from "#values/reversals";
import { Checkbox } from "../../ui/checkbox";
import { Confirm } from "../../ui/confirm";
import { Facts, MoneyFact } from "../../ui/facts";
import { AmountField } from "../../ui/field";
import { Message } from "../../ui/message";

type Props = Pick<PaymentDetails, "payment" | "due"> & { close: string };

/** Without `due`, Paystack has listed no refund, and the admin enters the total. */
export function ReversalDialog({ payment, due, close }: Props): ReactElement {
  const isGuest = isGuests(payment);
  const [isTicked, setTicked] = useState(false);
  const mayOwe = !isGuest && (!due || due.lostPesewas > 0);
  const isDebt = mayOwe && isTicked;
  const rest = isDebt ? "a debt" : "a loss";
  const source = isGuest
    ? "what this guest is still owed, if anything"
    : `the wallet of ${payment.username}, which holds ${formatCedis(payment.balancePesewas)}`;
  return (
    <Confirm
      close={close}
      intent="reverse"
      title="Book a reversal"
      confirmLabel={due && isDebt ? debtChoiceLabel(due) : "Book reversal"}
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
            {`Booking sends no money. It takes the amount from ${source}, and the rest is ${rest}.`}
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
            <MoneyFact label={`As ${rest}`} pesewas={due.lostPesewas} />
          </Facts>
          {due.mayRecover && !isDebt && (
            <p className="text-sm text-muted">
              The order stays as it is. If it is cancelled or refunded later, its price repays the loss first.
            </p>
          )}
        </>
      ) : (
        <>
          <p className="text-sm text-muted">
            {`Paystack calls this payment reversed, and lists no refund. Enter all that its dashboard shows as sent back, earlier refunds included. What is not yet booked is taken from ${source}, and the rest is ${rest}.`}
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
      {mayOwe && (
        <Checkbox
          name="allowDebt"
          label={`Record ${due ? formatCedis(due.lostPesewas) : "what the wallet lacks"} as a debt`}
          hint={`${payment.username} sees it, and their next top-ups and refunds repay it.`}
          onChange={(event) => setTicked(event.target.checked)}
        />
      )}
    </Confirm>
  );
}
