import type { ReactElement } from "react";
import { cardFee, formatRate, withCardFee } from "#values/card-fee";
import { formatCedis, plainCedis } from "#values/money";
import { ScriptsField } from "../buying/pay-buttons";
import { PromptButtons, PromptOnEnter } from "../buying/prompt-buttons";
import { useAcceptedTerms } from "../buying/use-accepted-terms";
import { Form, SubmitButton } from "../forms/form";
import { useShopper } from "../layout/use-shopper";
import { Dialog } from "../ui/dialog";
import { Facts, MoneyFact } from "../ui/facts";

export function InstantTopUp({ amountPesewas }: { amountPesewas: number }): ReactElement {
  const { cardFeeBasisPoints: rate } = useShopper();
  const [isAccepted, terms] = useAcceptedTerms(amountPesewas);
  const total = formatCedis(withCardFee(amountPesewas, rate));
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
        <PromptOnEnter disabled={!isAccepted} />
        <Facts boxed>
          <MoneyFact label="Your wallet gets" pesewas={amountPesewas} />
          <MoneyFact label={`Fee (${formatRate(rate)})`} pesewas={cardFee(amountPesewas, rate)} />
          <MoneyFact label="Total" pesewas={withCardFee(amountPesewas, rate)} />
        </Facts>
        <p className="text-sm text-muted">
          Pay by mobile money or card through Paystack, and your wallet is credited at once.
          {rate > 0 && " The fee is not returned."}
        </p>
        {terms}
        <fieldset disabled={!isAccepted} className="contents">
          <SubmitButton>{`Pay ${total}`}</SubmitButton>
          <PromptButtons total={total} />
        </fieldset>
      </Form>
    </Dialog>
  );
}
