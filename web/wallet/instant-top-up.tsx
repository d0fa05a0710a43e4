import type { ReactElement } from "react";
import { cardFee, cardFeePercent, withCardFee } from "#values/card-fee";
import { formatCedis, plainCedis } from "#values/money";
import { ScriptsField } from "../buying/pay-buttons";
import { PromptButtons, PromptOnEnter } from "../buying/prompt-buttons";
import { Form, SubmitButton } from "../forms/form";
import { Dialog } from "../ui/dialog";
import { Facts, MoneyFact } from "../ui/facts";

export function InstantTopUp({ amountPesewas }: { amountPesewas: number }): ReactElement {
  const total = formatCedis(withCardFee(amountPesewas));
  return (
    <Dialog title="Instant top-up" close="/home/topup">
      <Form
        intent="checkout"
        values={{ amount: plainCedis(amountPesewas) }}
        fields={["payerPhone"]}
        movesMoney
        replace
      >
        <ScriptsField />
        <PromptOnEnter />
        <Facts boxed>
          <MoneyFact label="Your wallet gets" pesewas={amountPesewas} />
          <MoneyFact label={`Fee (${cardFeePercent}%)`} pesewas={cardFee(amountPesewas)} />
          <MoneyFact label="Total" pesewas={withCardFee(amountPesewas)} />
        </Facts>
        <p className="text-sm text-muted">
          Pay by mobile money or card through Paystack, and your wallet is credited at once. The fee is not
          returned.
        </p>
        <SubmitButton>{`Pay ${total}`}</SubmitButton>
        <PromptButtons total={total} />
      </Form>
    </Dialog>
  );
}
