import { type ReactElement, useContext } from "react";
import type { EarningsOverview } from "#domain/money/earnings";
import { formatCedis, maxAmountPesewas, parseCedis, plainCedis } from "#values/money";
import { Form, SubmitButton } from "../forms/form";
import { FormContext } from "../forms/form-context";
import { CloseButton, Dialog } from "../ui/dialog";
import { AmountField } from "../ui/field";
import { useListAddress } from "../ui/list-address";
import { Message } from "../ui/message";

/** It opens with all that is available filled in, since that is what most agents move. */
export function MoveDialog({ earnings }: { earnings: EarningsOverview }): ReactElement {
  const { availablePesewas, isKeySpent } = earnings;
  const close = useListAddress();
  if (isKeySpent) {
    return (
      <Dialog title="Already moved" close={close}>
        <Message tone="success">This move went through. It is in your wallet, and in your history.</Message>
        <CloseButton close={close} className="mt-4 w-full">
          Done
        </CloseButton>
      </Dialog>
    );
  }
  return (
    <Dialog title="Move to wallet" close={close}>
      <Form intent="move" fields={["amount"]} movesMoney preventScrollReset>
        <AmountField
          name="amount"
          label="Amount"
          defaultValue={availablePesewas > 0 ? plainCedis(Math.min(availablePesewas, maxAmountPesewas)) : ""}
          hint={`Move all ${formatCedis(availablePesewas)}, or type a smaller amount.`}
          check={parseCedis}
          required
        />
        <Message tone="info">Money in your wallet buys bundles. It cannot be moved back or paid out.</Message>
        <MoveButton />
      </Form>
    </Dialog>
  );
}

function MoveButton(): ReactElement {
  const amount = parseCedis(useContext(FormContext).current?.amount ?? "");
  return (
    <SubmitButton ready={() => amount.ok}>
      {amount.ok ? `Move ${formatCedis(amount.value)} to wallet` : "Move to wallet"}
    </SubmitButton>
  );
}
